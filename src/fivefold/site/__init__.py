"""The page as static files, with the core in a worker under Pyodide."""
