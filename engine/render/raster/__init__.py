"""Makes pixels without a display, for image files and for agents."""
