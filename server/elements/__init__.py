"""The built-in elements, one to a file."""
