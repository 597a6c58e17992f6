from .system import System

SKY = System(
    "sky",
    zenith=3,
    horizon=3,
    glow=3,
    light=3,
    sun=1,
    sun_direction=3,
    moon=1,
    moon_direction=3,
    clouds=1,
    cloud_color=3,
    cloud_shade=3,
    wind=1,
    stars=1,
    shooting_stars=1,
    grid=1,
    grid_color=3,
    grid_speed=1,
    cycles={"wind": 8192, "grid_speed": 64},  # As in shaders/lib/cloud_shapes.wgsl and sky_grid.wgsl.
)
