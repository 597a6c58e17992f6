from emberwire.protocol.systems import CROWD
from emberwire.server import Cast, Count, Dials, Param, Staging, recipe


@recipe(
    "world",
    dials=Dials(CROWD),
    staging=Staging(camera=((0, 3, 10), (0, 5, 0), 55)),
    count=Count(20_000, 600, 1_000_000, doc="x"),
    frequency=Param(0.6, 0, 6, doc="x"),
)
async def crowd(fx: Cast, **params: object) -> None:
    """The crowd of the room, to be described."""
    fx.present()
    await fx.until_stopped()
