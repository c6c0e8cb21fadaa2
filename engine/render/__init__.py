"""From a Frame or a View to a Picture. A window, a browser and an image file draw the same Picture."""
