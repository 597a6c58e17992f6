from dataclasses import replace

from emberwire.protocol.systems import FIELD
from emberwire.server import Cast, Dials, Direction, Field, Look, Param, recipe

from .swarm import IN_SPACE

FORCE = Look(Field())


@recipe(
    "world",
    dials=Dials(FIELD),
    staging=replace(IN_SPACE, at=(1.3, 20, 0.5), setting=(*IN_SPACE.setting, ("swarm", {"target": IN_SPACE.at}))),
    radius=Param(2.5, 0.05, 1000, doc="metres at scale 1; everything fades to nothing there"),
    push=Param(40, -2000, 2000, doc="outward, in metres a second squared; below 0 it pulls, and things orbit"),
    swirl=Param(0, -2000, 2000, doc="round the axis, anticlockwise from its tip"),
    drag=Param(0, 0, 200, doc="how many times a second it carries things along at its own velocity"),
    axis=Direction((0, 1, 0), doc="of the swirl"),
)
async def field(fx: Cast, **params: object) -> None:
    """An unseen force at a point or an anchor, which moves swarms and the particles of effects."""
    fx.spawn(FORCE, fx.target)
    await fx.until_stopped()
