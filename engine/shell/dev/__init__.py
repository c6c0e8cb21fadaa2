"""`--dev`: reloading on save, and the inspector."""
