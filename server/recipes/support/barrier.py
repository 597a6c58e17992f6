from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Limb, Particles, Shell
from emberwire.server import Cast, Element, Param, Staging, adjust, look, recipe

_RADIUS = 1.45
_ASSEMBLY = 0.5

_CELLS = Shell("honeycomb", form="ball", size=_RADIUS, detail=4)


@look
def sphere(element: Element) -> list[Layer]:
    """About the caster's middle. Plates fly in and lock from the floor up; when it is released, they fly apart."""
    # fmt: off
    plates = [
        Card("plate", axis="out", count=6, strands=6, orbit=(2.9, _RADIUS), tilt=-0.4 + 0.36 * row, travel=0.2,
             pace="out", delay=0.085 * row, life=0.36, size=0.3, rise=0.08, fade=0.3, glow=1.8, opacity=1)
        for row in range(5)
    ]
    breaking = [
        replace(_CELLS, life=0.35, grow=(1, 1.25), fade=0.2, glow=2.2, opacity=0.3),
        Particles("shard", count=150, window=0.12, life=(0.6, 1.2), size=(0.05, 0.22), radius=_RADIUS, speed=(1.5, 5),
                  gravity=8, drag=1, bounce=0.3, spin=7, fade=0.3, colors=element.palette, glow=1.5, opacity=1),
        Particles("spark", count=400, life=(0.4, 1), size=(0.005, 0.012), radius=_RADIUS, speed=(1, 6), gravity=4,
                  drag=2.5, stretch=0.015, glow=6, flicker=0.5),
        Decal("ring", life=0.5, size=2.8, grow=(0.4, 1), width=0.15, rough=0.8, glow=1.4),
        Light(life=0.35, size=6, offset=(0.5, 0.5, 0.8), glow=10),
    ]
    return [
        Limb("palm", offset=(0.45, 0.35, 0), rise=0.15, life=1.3, fade=0.3),
        *plates,
        replace(_CELLS, held=True, delay=0.1, rise=_ASSEMBLY, life=0.05, flow=0.6, glow=1.7, opacity=0.3),
        replace(_CELLS, kind="pulse", held=True, delay=_ASSEMBLY, window=1, life=0.99, fade=0.3, glow=2, opacity=0.2),
        Decal("circle", held=True, rise=0.3, life=0.5, size=1.6, spin=0.4, glow=0.8, opacity=0.4),
        *adjust(element.aura, scale=1.15, importance="garnish"),
        Light(held=True, rise=_ASSEMBLY, life=0.2, size=5, offset=(0.5, 0.5, 0.8), glow=4),
        *adjust(breaking, cue="release"),
    ]
    # fmt: on


@look
def deflection(element: Element) -> list[Layer]:
    """From the sphere's middle toward the blow."""
    # fmt: off
    return [
        replace(_CELLS, kind="pulse", life=0.5, fade=0.3, glow=2.4, opacity=0.2),
        Card("plate", axis="forward", lead=_RADIUS, life=0.3, size=0.6, grow=(0.6, 1), glow=2.4, opacity=1),
        *adjust(element.spray, scale=0.7, lead=_RADIUS / 0.7),
        Light(lead=_RADIUS, life=0.25, size=4, glow=8),
    ]
    # fmt: on


async def _deflect(fx: Cast, scale: float) -> None:
    while True:
        toward = (await fx.struck() - fx.where(fx.source)).unit()
        fx.spawn(deflection, fx.source, fx.beside(fx.source, toward), seconds=0, scale=scale)


@recipe(
    reach=0,
    element="ice",
    strikable=True,
    staging=Staging(behind=1.7, beyond=2, height=2.9, moment=0.58),
    seconds=Param(1.5, 0.1, 600, vary=(1.3, 1.8), doc="how long it stands before it shatters"),
    size=Param(1, 0.8, 5, vary=(1, 1.1), doc="times the sphere that clears the caster"),
)
async def barrier(fx: Cast, seconds: float, size: float) -> None:
    """A honeycomb sphere assembles round the caster, ripples where it is struck, and shatters."""
    scale = size * fx.body(fx.source).height / 1.8
    fx.spawn(sphere, fx.source, fx.beside(fx.source, fx.direction * 0.5), seconds=_ASSEMBLY + seconds, scale=scale)
    fx.fork(_deflect(fx, scale))
    await fx.wait(_ASSEMBLY)
    fx.emit("release")
    await fx.wait(seconds)
    fx.emit("shatter")
    fx.finish()
