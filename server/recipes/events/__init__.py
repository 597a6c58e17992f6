"""Effects for moments that the game decides on by itself."""

RECIPES = ()
