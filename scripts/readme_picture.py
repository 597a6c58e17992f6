"""Draws docs/moves.jpg, the README's picture."""

from pathlib import Path

from PIL import Image

from emberwire.cli.picture import prewarmed
from emberwire.cli.preview import Preview
from emberwire.server import builtin_catalogue

TILE = 640, 360
COLUMNS = 3
RECIPES = "meteor", "missiles", "iaido", "chain", "cross", "tornado", "freeze", "fireworks", "portal"

offscreen = prewarmed((TILE[0] * 2, TILE[1] * 2))
sheet = Image.new("RGB", (TILE[0] * COLUMNS, TILE[1] * len(RECIPES) // COLUMNS))
for index, name in enumerate(RECIPES):
    preview = Preview(builtin_catalogue(), name, None)
    frame = offscreen.frame(preview.live_at(preview.moment), preview.moment, preview.camera(TILE[0] / TILE[1]))
    sheet.paste(Image.fromarray(frame).reduce(2), (index % COLUMNS * TILE[0], index // COLUMNS * TILE[1]))
sheet.save(Path(__file__).parent.parent / "docs" / "moves.jpg", quality=90, subsampling=0)
