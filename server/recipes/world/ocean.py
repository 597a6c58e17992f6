from collections.abc import Mapping
from typing import Any

from emberwire.protocol.systems import OCEAN
from emberwire.server import Cast, Choice, Color, Dials, Param, Staging, Switch, recipe


def _stage_dials(params: Mapping[str, Any]) -> dict[str, float]:
    """A flat sea has no amplitude at all, so that `height` still agrees with the picture."""
    stage = params["stage"]
    return {"amplitude": 0 if stage == "flat" else params["amplitude"], "lit": float(stage == "lit")}


@recipe(
    "world",
    dials=Dials(OCEAN, derive=_stage_dials),
    staging=Staging(
        camera=((0, 3.2, 14), (0, 1.6, 0), 45), at=(0, 0, 0), setting=(("sky", {"preset": "sunset"}),), actors=False
    ),
    amplitude=Param(0.35, 0, 5, vary=(0.25, 0.5), doc="metres from the sea's level to its highest crests"),
    frequency=Param(0.8, 0.05, 10, vary=(0.6, 1), doc="radians a metre: crests are 2π / frequency apart along x"),
    speed=Param(1.2, -20, 20, vary=(0.9, 1.5), doc="radians a second; 0 freezes the sea"),
    light_angle=Param(0, -360, 360, vary=(0, 0), doc="degrees that the diffuse light is swung round from the sun"),
    specular=Param(1, 0, 4, vary=(0.8, 1.2), doc="the strength of the glitter"),
    ripples=Param(1, 0, 2, vary=(0.8, 1.2), doc="fine waves and lace in the foam, which never change the height"),
    deep=Color("#05407a", doc="the colour of open water"),
    shallow=Color("#19c3cf", doc="the colour of shoals, and of light that comes through a crest"),
    stage=Choice("lit", "waves", "flat", doc="how much is shown: a plain sheet, its heights as colours, or everything"),
    wireframe=Switch(False, doc="show the grid"),
)
async def ocean(fx: Cast, **params: object) -> None:
    """A rolling, glittering sea that reaches the horizon, level with the target."""
    fx.present()
    await fx.until_stopped()
