from emberwire.protocol.systems import OCEAN
from emberwire.server import Cast, Dials, Param, Staging, recipe


@recipe(
    "world",
    dials=Dials(OCEAN),
    staging=Staging(camera=((0, 4, 14), (0, 1, 0), 45)),
    amplitude=Param(0.35, 0, 5, doc="x"),
    frequency=Param(0.8, 0.01, 10, doc="x"),
    speed=Param(1.2, -20, 20, doc="x"),
)
async def ocean(fx: Cast, **params: object) -> None:
    """The ocean of the room, to be described."""
    fx.present()
    await fx.until_stopped()
