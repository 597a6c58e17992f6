from typing import Any

from emberwire.protocol.systems import SKY
from emberwire.server import Cast, Color, Dials, Direction, Param, Preset, Staging, recipe

# Every preset gives every value, so that nothing of one lingers in the next.
DAY: dict[str, Any] = {
    "zenith": "#1656c4",
    "horizon": "#80c4ea",
    "glow": "#b8e0f2",
    "light": "#fff4e0",
    "sun": 1,
    "sun_direction": (-0.46, 0.5, -0.73),
    "moon": 0,
    "moon_direction": (0.6, -0.2, -0.77),
    "clouds": 0.5,
    "cloud_color": "#f6f4ee",
    "cloud_shade": "#7396d4",
    "stars": 0,
    "shooting_stars": 0,
    "grid": 0,
    "grid_color": "#20d8ff",
}
SUNSET = DAY | {
    "zenith": "#233a86",
    "horizon": "#e88f8c",
    "glow": "#ffb04e",
    "light": "#ffab6b",
    "sun_direction": (-0.27, 0.085, -0.96),
    "moon_direction": (0.55, -0.1, -0.83),
    "cloud_color": "#ffbf8c",
    "cloud_shade": "#5e4888",
}
NIGHT = DAY | {
    "zenith": "#060a26",
    "horizon": "#1c3868",
    "glow": "#2d5688",
    "light": "#7f9fd8",
    "sun": 0,
    "sun_direction": (-0.15, -0.3, -0.94),
    "moon": 1,
    "moon_direction": (0.36, 0.36, -0.86),
    "clouds": 0.3,
    "cloud_color": "#5a7ab4",
    "cloud_shade": "#131f48",
    "stars": 1,
    "shooting_stars": 1,
}
WIRED = NIGHT | {
    "zenith": "#07051e",
    "horizon": "#2c1a60",
    "glow": "#64288c",
    "light": "#9a8ce0",
    "clouds": 0.12,
    "cloud_color": "#7a48a4",
    "cloud_shade": "#1c1242",
    "grid": 1,
}


def _amount(name: str, high: float, doc: str) -> Param:
    return Param(DAY[name], 0, high, vary=(DAY[name], DAY[name]), doc=doc)


@recipe(
    "world",
    dials=Dials(SKY),
    staging=Staging(camera=((0, 1.3, 10), (0, 4.0, 0), 55), moment=2.0),
    preset=Preset(
        {"day": DAY, "sunset": SUNSET, "night": NIGHT, "wired": WIRED},
        doc="Sets all the rest but the two speeds. Ramp it to cross-fade.",
    ),
    zenith=Color(DAY["zenith"], doc="The sky overhead."),
    horizon=Color(DAY["horizon"], doc="The sky at the horizon, and the haze on distant ground."),
    glow=Color(DAY["glow"], doc="The air round the sun or the moon, and the horizon beneath it."),
    light=Color(DAY["light"], doc="The light that the sun or the moon casts on the stage."),
    sun=_amount("sun", 1, "How much the sun shows."),
    sun_direction=Direction(DAY["sun_direction"], doc="Toward the sun."),
    moon=_amount("moon", 1, "How much the moon shows."),
    moon_direction=Direction(DAY["moon_direction"], doc="Toward the moon."),
    clouds=_amount("clouds", 1, "From a clear sky to an overcast one."),
    cloud_color=Color(DAY["cloud_color"], doc="The lit side of a cloud."),
    cloud_shade=Color(DAY["cloud_shade"], doc="The shaded side of a cloud."),
    wind=Param(1, -20, 20, vary=(1, 1), doc="How fast the clouds drift toward +x."),
    stars=_amount("stars", 2, "The brightness of the stars and the Milky Way."),
    shooting_stars=_amount("shooting_stars", 2, "How many shooting stars cross."),
    grid=_amount("grid", 2, "The brightness of the grid."),
    grid_color=Color(DAY["grid_color"], doc="The grid's lines."),
    grid_speed=Param(0.25, -8, 8, vary=(0.25, 0.25), doc="Squares a second that the grid scrolls toward +z."),
)
async def sky(fx: Cast, **params: object) -> None:
    """A painted sky with sun, moon, clouds and stars, which lights the stage."""
    fx.present()
    await fx.until_stopped()
