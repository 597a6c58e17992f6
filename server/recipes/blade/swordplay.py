"""What the sword moves share: where a cut is centred, how it is swung, and the layers that most of them use."""

from dataclasses import replace
from typing import Any

from emberwire.server import (
    UP,
    Card,
    Cast,
    Element,
    Layer,
    Light,
    Limb,
    Look,
    Place,
    Strip,
    adjust,
    look,
)

from ..debris import INK

CHEST = 0.35  # How far above the middle of a body its cuts are centred.

_RADIUS = 2.0  # From the chest to the tip of the sword.
_LONGEST_GAP = 2.6  # Between two bodies that a sword can still cross.

# fmt: off
EDGE = Strip("beam", site="blade", axis="back", held=True, life=0.03, size=0.07, length=1.3, rough=0.25, flow=2,
             throb=0, glow=2.4, opacity=0.8)
TIP_LIGHT = Light(site="blade", held=True, life=0.15, size=6, glow=9)
# fmt: on


def poised(at: float, *layers: Layer) -> list[Layer]:
    """The sword held still, a share `at` of the way through its swing, with `layers` on its tip."""
    arm = Limb("blade", held=True, life=0.08, rise=0.09)
    return adjust([arm, *layers], site="blade", run=(at, at))


def carried(ahead: float, up: float, **fields: Any) -> Limb:
    """Moves the swordsman from where he stands, in a look that is centred on his chest. Down is a crouch."""
    return Limb("body", offset=(ahead, up - CHEST, 0), **fields)


def follow_through(at: float, delay: float, life: float) -> Limb:
    """Keeps the sword a share `at` of the way through its swing, after the cut."""
    return Limb("blade", site="blade", run=(at, at), delay=delay, life=life, fade=0.3)


def gash(size: float, stretch: float, **fields: Any) -> list[Layer]:
    """A cut mark that is black inside a bright lip."""
    lip = Card("cut", size=size, stretch=stretch, glow=3.2, heat=0.76, cool=0.1, **fields)
    inside = replace(lip, size=size * 0.68, stretch=stretch * 1.3, colors=INK, glow=0, opacity=20)
    # Layers mix in proportion to their opacity, so it takes several to drown the light.
    return [lip, *[inside] * 5]


def is_far(fx: Cast) -> bool:
    return fx.distance > _LONGEST_GAP + fx.body(fx.source).radius + fx.body(fx.target).radius


def on_the_spot(fx: Cast) -> tuple[Place, Place]:
    """The pivot of a cut at the air in front of the caster, and a point that it passes through."""
    pivot = fx.beside(fx.source, UP * (CHEST * fx.scale))
    return pivot, fx.beside(pivot, fx.direction * (_RADIUS * fx.scale))


def _on_target(fx: Cast, radius: float) -> tuple[Place, Place]:
    through = fx.beside(fx.target, UP * (CHEST * fx.scale))
    return fx.beside(through, fx.direction * -radius), through


def stance(fx: Cast) -> tuple[Place, Place]:
    """The same for a cut at the target. From too close, the swordsman steps back to make room."""
    return on_the_spot(fx) if is_far(fx) else _on_target(fx, max(fx.distance, 0.9 * _RADIUS * fx.scale))


class Cut:
    """One stroke. Its `mark` is written about the source, and shows on the target as the blade passes.

    Both go in one spawn. Out of reach, the swordsman cuts the air and the same stroke appears at the target.
    """

    def __init__(self, arc: Look, mark: Look | None = None, *, seconds: float, sweep: float) -> None:
        self.seconds, self.sweep = seconds, sweep

        def marks(element: Element) -> list[Layer]:
            layers = adjust(mark.layers(element) if mark else (), delay=seconds / 2)
            return [replace(each, site="target") if each.site == "source" else each for each in layers]

        def bodiless(element: Element) -> list[Layer]:
            return [each for each in arc.layers(element) if not isinstance(each, (Limb, Light))]

        self._arc = arc
        self._whole = look(lambda element: [*arc.layers(element), *marks(element)])
        self._phantom = look(lambda element: [*bodiless(element), *marks(element)])

    async def wind_up(self, fx: Cast, pose: Look, seconds: float, roll: float) -> None:
        """Hold `pose` in the plane of this cut, and then announce the release."""
        fx.spawn(pose, *stance(fx), seconds=seconds, bend=self.sweep, roll=roll)
        await fx.wait(seconds)
        fx.emit("release")

    async def swing(self, fx: Cast, roll: float, seconds: float | None = None) -> None:
        """Returns half way through, as the blade meets the target. Only a cut with no mark may change its `seconds`."""
        seconds, far = self.seconds if seconds is None else seconds, is_far(fx)
        fx.swing(self._arc if far else self._whole, *stance(fx), seconds=seconds, sweep=self.sweep, roll=roll)
        if far:
            fx.spawn(self._phantom, *_on_target(fx, _RADIUS * fx.scale), seconds=seconds, bend=self.sweep, roll=roll)
        await fx.wait(seconds / 2)
