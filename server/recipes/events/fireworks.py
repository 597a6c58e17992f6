import math
from collections.abc import Callable
from dataclasses import replace

from emberwire.protocol.layers import Card, Layer, Light, Palette, Particles, Strip
from emberwire.server import UP, Cast, Choice, Count, Look, Param, Staging, adjust, recipe

_CLIMB = 0.8  # Seconds.
_GOLD = Palette("#fff0b8", "#ffb030", "#c8500a")
_SILVER = Palette("#ffffff", "#cfe0ff", "#6a7fd0")
_ROSE = Palette("#ffd0e0", "#ff2e6e", "#a00a50")
_JADE = Palette("#d8ffd8", "#22e87a", "#08806a")
_AZURE = Palette("#c8f0ff", "#2a9cff", "#3a28e0")
_VIOLET = Palette("#f4d8ff", "#b844ff", "#5a18d0")
# The sky's spots in firing order: across it and up it, as shares of the spread and the height.
_SPOTS = ((-0.05, 1.08), (1.15, 1.0), (-1.25, 0.92), (0.75, 0.45), (-0.65, 0.45), (1.5, 0.5), (0.3, 0.75))

# fmt: off
_STAR = Particles("spark", life=(1.4, 2), size=(0.022, 0.034), gravity=0.6, drag=2.4, stretch=0.05, fade=0.3, glow=7,
                  heat=1.25, cool=0.5, flicker=0.3)
_GLITTER = Particles("spark", life=(0.5, 1.3), size=(0.005, 0.013), speed=(0, 0.3), gravity=0.6, drag=1.5, stretch=0.04,
                     glow=4, flicker=0.6)
# fmt: on


def _spokes(layers: list[Layer], *, radius: float, seconds: float, rows: int = 6) -> list[Layer]:
    """Copies that fly out to rows of points on a ball. A particle layer's count is for each spoke."""
    made = []
    for row in range(rows):
        latitude = math.pi * ((row + 0.5) / rows - 0.5)
        strands = round(2.1 * rows * math.cos(latitude)) + row % 2
        for layer in layers:
            each = layer.count if isinstance(layer, Particles) else 1
            made += adjust([layer], count=each * strands, strands=strands, tilt=latitude)
    return adjust(made, orbit=(0, radius), travel=seconds, pace="out")


def _peony(petals: Palette | None, heart: Palette) -> list[Layer]:
    # fmt: off
    return [
        *_spokes([
            Strip("ribbon", life=1.7, size=0.06, length=1.1, rough=0.1, fade=0.4, colors=petals, glow=2.4, heat=1.15,
                  cool=0.2),
            replace(_GLITTER, count=90, window=1.1, colors=petals),
        ], radius=3.7, seconds=1.7),
        replace(_STAR, count=170, speed=(7, 8), colors=petals),
        replace(_STAR, count=200, speed=(3.4, 3.7), size=(0.016, 0.026), colors=heart),
    ]
    # fmt: on


def _ring(hoop: Palette | None, heart: Palette) -> list[Layer]:
    # fmt: off
    # The slightest orbit gives a hoop an axis that leans, so that it is seldom seen edge on.
    pearls = replace(_STAR, volume="ring", axis="out", orbit=0.01, tilt=0.7, life=(1.3, 1.5), drag=0.25, gravity=0.3)
    return [
        replace(pearls, count=110, speed=3.5, size=(0.04, 0.05), stretch=0.04, colors=hoop),
        replace(pearls, count=1500, window=0.3, speed=3.4, spread=0.02, size=(0.005, 0.012), glow=3, heat=0.9,
                flicker=0.7, colors=hoop),
        replace(pearls, count=80, speed=2.5, size=(0.03, 0.04), about="forward", tilt=-0.9, colors=heart),
        replace(_STAR, count=160, speed=(1.5, 2.6), size=(0.012, 0.024), colors=heart),
    ]
    # fmt: on


def _willow(fronds: Palette | None, tips: Palette) -> list[Layer]:
    """Each frond is a fountain, whose sparks follow one another along the same arc."""
    # fmt: off
    frond = replace(_GLITTER, axis="out", count=190, window=1.3, life=(1.3, 2.3), speed=4.1, focus=1, spread=0.012,
                    gravity=2.6, drag=0.7, stretch=0.06, colors=fronds, glow=2.2, cool=0.4)
    tip = replace(frond, count=1, window=0, life=2.1, size=0.04, colors=tips, glow=8, heat=1.2)
    # fmt: on
    return _spokes([frond, tip], radius=0.01, seconds=1e-3)


def _crackle(comets: Palette | None, snaps: Palette) -> list[Layer]:
    # fmt: off
    return [
        *_spokes([replace(_GLITTER, count=80, window=0.5, life=(0.25, 0.6), colors=comets)], radius=2.5, seconds=0.7,
                 rows=4),
        # Each comet ends in a little ball of its own.
        *adjust(_spokes([replace(_STAR, count=150, window=0.2, life=(0.5, 1.2), size=(0.006, 0.015), speed=(2, 3.2),
                                 drag=4, stretch=0.04, flicker=0.7, colors=snaps)], radius=2.5, seconds=1e-3, rows=4),
                delay=0.45),
        Particles("star", count=260, delay=0.5, window=0.9, life=(0.06, 0.14), size=(0.07, 0.22), radius=(0.8, 3.2),
                  colors=snaps, glow=4),
    ]
    # fmt: on


def _rocket(burst: Callable[[Palette | None, Palette], list[Layer]], main: Palette | None, second: Palette) -> Look:
    """With no `main` colours, it takes the element's."""
    # fmt: off
    climb = [
        Strip("ribbon", held=True, life=0.2, size=0.05, length=0.22, colors=_GOLD, glow=2.6),
        Card("flash", held=True, life=0.03, size=0.3, colors=_GOLD, glow=4),
        replace(_GLITTER, rate=700, speed=(0.1, 0.9), gravity=2, colors=_GOLD),
    ]
    report = [
        Card("flash", life=0.14, size=1.5, colors=main, glow=3.5),
        Card("glow", life=0.8, size=3.6, fade=1, colors=main, glow=0.35, heat=0.7, importance="garnish"),
        Light(life=1.4, size=20, colors=main, glow=9),
    ]
    return Look(
        Particles("spark", count=140, life=(0.3, 0.7), size=(0.008, 0.018), speed=(2, 8), focus=0.72, gravity=8, drag=2,
                  stretch=0.025, colors=_GOLD, glow=6),
        *adjust(climb, site="head", pace="out"),
        *adjust([*report, *burst(main, second)], site="target", cue="finish"),
    )
    # fmt: on


_SHELLS = {
    "peony": (_rocket(_peony, _ROSE, _GOLD), _rocket(_peony, None, _AZURE), _rocket(_peony, _VIOLET, _JADE)),
    "ring": (_rocket(_ring, _AZURE, _ROSE), _rocket(_ring, None, _JADE)),
    "willow": (_rocket(_willow, _GOLD, _SILVER), _rocket(_willow, None, _GOLD)),
    "crackle": (_rocket(_crackle, _GOLD, _JADE), _rocket(_crackle, None, _SILVER)),
}
_PROGRAMME = tuple(
    _SHELLS[kind][colours]
    for kind, colours in (
        ("willow", 0), ("ring", 0), ("peony", 0), ("crackle", 0), ("peony", 2),
        ("peony", 1), ("ring", 1), ("crackle", 1), ("willow", 1),
    )
)  # fmt: skip


@recipe(
    reach=0,
    staging=Staging(behind=3, beyond=3, height=12, actors=False, moment=2.2),
    shells=Count(6, 1, 200, vary=(5, 8), doc="rockets fired"),
    shell=Choice("mixed", *_SHELLS, doc="the kind of burst"),
    height=Param(7, 2, 100, vary=(6.5, 7.5), doc="metres above the target at which they burst"),
    interval=Param(0.2, 0.05, 5, vary=(0.16, 0.26), doc="seconds between rockets"),
)
async def fireworks(fx: Cast, shells: int, shell: str, height: float, interval: float) -> None:
    """Rockets climb from the target and burst as peonies, rings, willows and crackles."""
    rockets = _SHELLS.get(shell, _PROGRAMME)
    centre, across = fx.where(fx.target), fx.direction.at_height(0).unit()
    pad = centre - UP * (fx.body(fx.target).height / 2)

    async def fire(number: int) -> None:
        aside, up = _SPOTS[number % len(_SPOTS)]
        aside += fx.random.uniform(-0.06, 0.06)
        burst = centre + (across * (aside * 0.85) + UP * up) * (height * fx.scale)
        fx.spawn(rockets[number % len(rockets)], pad + across * (aside * 2 * fx.scale), burst, seconds=_CLIMB)
        await fx.wait(_CLIMB)
        fx.emit("burst")

    fx.emit("release")
    for number in range(shells):
        fx.fork(fire(number))
        await fx.wait(interval)
