"""The components that say how an entity looks."""
