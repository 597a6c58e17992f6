"""How previews and the gallery stage a recipe. It changes nothing that a game sees."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from emberwire.protocol import checks
from emberwire.protocol.checks import Point


@dataclass(frozen=True, kw_only=True)
class Staging:
    """The room to leave in the picture, in metres at scale 1, and the moment that shows the recipe best."""

    behind: float = 1.5  # The source.
    beyond: float = 2.2  # The target.
    height: float = 3.4  # Above the floor.
    aside: float | None = None  # Toward the camera; by default, nearly as much as `beyond`.
    pitch: float = 13.0  # Degrees that the camera looks down.
    yaw: float | None = None  # Degrees round from side on, toward the target's end.
    # For what has no bounds to frame: the camera's position, target and field of view; where the recipe plays; and
    # other recipes, with their options, that play with it.
    camera: tuple[Point, Point, float] | None = None
    at: Point | None = None
    setting: tuple[tuple[str, Mapping[str, Any]], ...] = ()
    actors: bool = True  # False for something that stands by itself.
    melee: bool | None = None  # A knight, seen from behind the blow, and not a mage; by default within 3 m.
    moment: float | None = None  # Seconds from the start; by default, just after the last hit.
    loops: bool = True  # False for a status or loop whose onset is all that there is to see.

    def __post_init__(self) -> None:
        for name in ("behind", "beyond", "height"):
            checks.number(f"a staging's {name}", getattr(self, name), 0.1, 1000)
        checks.number("a staging's pitch", self.pitch, -80, 80)
        if self.yaw is not None:
            checks.number("a staging's yaw", self.yaw, -180, 180)
        if self.aside is not None:
            checks.number("a staging's aside", self.aside, 0, 1000)
        if self.moment is not None:
            checks.number("a staging's moment", self.moment, 0, 3600)
