from emberwire.protocol.systems import SWARM
from emberwire.server import Cast, Count, Dials, Staging, Text, Trigger, recipe


@recipe(
    "world",
    dials=Dials(SWARM, instant=("count",)),
    staging=Staging(camera=((0, 7, 10), (0, 3, 0), 40)),
    count=Count(262_144, 16_384, 16_777_216, doc="x"),
    text=Text("Emberwire", doc="x"),
    burst=Trigger(10, doc="x"),
)
async def swarm(fx: Cast, **params: object) -> None:
    """The swarm of the room, to be described."""
    fx.present()
    await fx.until_stopped()
