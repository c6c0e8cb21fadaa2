"""The front end in a browser. It runs on Pyodide, and `static/` holds the page that loads it."""
