"""From a world to a Frame, and from a View to a Picture. A window and an image file draw the same Picture."""
