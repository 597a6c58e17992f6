"""Standing effects that last until they are stopped."""

RECIPES = ()
