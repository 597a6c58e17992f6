"""The built-in recipes, in a folder for each family. A file holds one recipe: its looks, then its timeline."""
