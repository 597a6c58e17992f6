"""The built-in recipes, one to a file: its looks, then its timeline."""
