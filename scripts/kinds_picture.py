"""Draws docs/kinds.jpg: every kind of layer that shows by itself, and every motif."""

import math
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from emberwire.cli.picture import prewarmed
from emberwire.client.render import Camera
from emberwire.protocol.motifs import MOTIFS
from emberwire.server import Card, Cast, Decal, Layer, Particles, Room, Shell, Solids, Strip, recipe
from emberwire.server.stock import unstyled

TILE, COLUMNS, MOMENT = 200, 8, 0.8
CAMERA = Camera((0, 3.6, 5.6), (0, 0.9, 0), 33)
WIDTHS = {"crescent": 0.45, "lines": 0.02, "star": 0.16, "rays": 0.03}
DETAILS = {"lines": 16, "rays": 14, "star": 8, "splash": 3}
SHAPE = {"held": True, "glow": 1.6, "opacity": 0.6, "site": "middle"}
FINE = {"size": (0.01, 0.03), "glow": 6, "rate": 200}


def samples() -> dict[str, Layer]:
    shown: dict[str, Layer] = {}
    for kind in Particles.kinds:
        grain = FINE if kind in ("spark", "mote") else {"size": (0.15, 0.4), "glow": 1.5, "opacity": 0.8, "rate": 25}
        fields = {**grain, "life": 1, "speed": (1, 1.8), "stretch": 0.05 * (kind in ("spark", "drop"))}
        shown[f"Particles {kind}"] = Particles(kind, site="middle", **fields)
    for kind in Solids.kinds:
        standing = {"held": True, "attached": True, "planted": True, "focus": 1, "floor": kind != "rock"}
        size = 0.8 if kind == "rock" else 2.2
        shown[f"Solids {kind}"] = Solids(kind, site="middle", count=1, size=size, glow=1, **standing)
    for kind in Card.kinds:
        form = {"width": WIDTHS.get(kind, 0.1), "detail": DETAILS.get(kind, 6)}
        shown[f"Card {kind}"] = Card(kind, size=1.25, **SHAPE, **form)
    arcs = {"ribbon": {"site": "head", "travel": 0.9, "length": 0.7, "bend": 0.8}, "helix": {"radius": 0.5, "twist": 1}}
    arcs["arc"] = {"travel": 0.1, "bend": 1.6, "size": 0.9, "length": 0.8}
    for kind in Strip.kinds:
        shown[f"Strip {kind}"] = Strip(kind, **{**SHAPE, "size": 0.18, **arcs.get(kind, {})})
    for texture in ("liquid", "chain", "runes"):
        shown[f"Strip texture {texture}"] = Strip("beam", size=0.18, texture=texture, **SHAPE)
    for kind in Shell.kinds[:-1]:
        form = {"form": "ball"} if kind in ("glass", "honeycomb") else {"floor": True, "length": 2.4}
        shown[f"Shell {kind}"] = Shell(kind, size=1.1, detail=3, **SHAPE, **form)
    for kind in Decal.kinds:
        zone = {"site": "source", "roll": 0.8, "travel": 1.2} if kind in ("cone", "lane", "fissure") else {}
        if kind != "disc":
            shown[f"Decal {kind}"] = Decal(kind, **{**SHAPE, "size": 0.8 if zone else 1.5, **zone})
    for motif in MOTIFS:
        shown[f"motif {motif}"] = Card("circle", size=1.35, motif=motif, **SHAPE)
    return shown


def frame(layer: Layer) -> Image.Image:
    @recipe()
    async def sample(fx: Cast) -> None:
        fx.spawn(unstyled(layer), fx.source, fx.target)
        await fx.wait(2 * MOMENT)

    room = Room(scatter=0)
    room.catalogue.add(sample)
    room.play("sample", "ice", source=(-1.4, 1.2, 0), target=(1.4, 1.2, 0))
    room.drain()
    return Image.fromarray(offscreen.frame(room.live, MOMENT, CAMERA)).reduce(2)


offscreen, layers = prewarmed((2 * TILE, 2 * TILE)), samples()
sheet = Image.new("RGB", (TILE * COLUMNS, TILE * math.ceil(len(layers) / COLUMNS)))
for index, (label, layer) in enumerate(layers.items()):
    tile = frame(layer)
    ImageDraw.Draw(tile).text((6, 4), label, font=ImageFont.load_default(14), fill="#c8d0e0")
    sheet.paste(tile, (index % COLUMNS * TILE, index // COLUMNS * TILE))
sheet.save(Path(__file__).parent.parent / "docs" / "kinds.jpg", quality=85)
