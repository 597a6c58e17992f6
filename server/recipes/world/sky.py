from emberwire.protocol.systems import SKY
from emberwire.server import Cast, Color, Dials, Param, Preset, Staging, recipe


@recipe(
    "world",
    dials=Dials(SKY),
    staging=Staging(camera=((0, 1.7, 8), (0, 4, 0), 55)),
    preset=Preset({"day": {}, "night": {"zenith": "#000010"}}, doc="x"),
    zenith=Color("#3070e0", doc="x"),
    horizon=Color("#b0d0f0", doc="x"),
    drift=Param(1, 0, 20, doc="x"),
)
async def sky(fx: Cast, **params: object) -> None:
    """The sky of the room, to be described."""
    fx.present()
    await fx.until_stopped()
