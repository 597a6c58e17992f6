"""Draws docs/moves.jpg, the README's picture: one frame of each move."""

from pathlib import Path

from PIL import Image

from emberwire.cli.preview import Preview
from emberwire.client.render import Offscreen, Renderer, open_device
from emberwire.server import builtin_catalogue

TILE = 800, 450
COLUMNS = 2
# Move, element, and seconds from its last hit.
FRAMES = (
    ("meteor", "fire", -0.14),
    ("beam", "thunder", -0.35),
    ("slash", "ice", 0.13),
    ("projectile", "fire", 0.22),
    ("telegraph", "ice", 0.1),
    ("heal", "thunder", 0.3),
)

renderer = Renderer(open_device())
for _ in renderer.prewarm():
    pass
offscreen = Offscreen(renderer, (TILE[0] * 2, TILE[1] * 2))
sheet = Image.new("RGB", (TILE[0] * COLUMNS, TILE[1] * len(FRAMES) // COLUMNS))
for index, (move, element, after_hit) in enumerate(FRAMES):
    preview = Preview(builtin_catalogue(), move, element)
    time = preview.hit_times[-1] + after_hit
    frame = offscreen.frame(preview.live_at(time), time, preview.camera(TILE[0] / TILE[1]))
    sheet.paste(Image.fromarray(frame).reduce(2), (index % COLUMNS * TILE[0], index // COLUMNS * TILE[1]))
sheet.save(Path(__file__).parent.parent / "docs" / "moves.jpg", quality=92, subsampling=0)
