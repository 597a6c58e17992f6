from .system import System

CROWD = System(
    "crowd",
    count=1,
    frequency=1,
    energy=1,
    wave=1,
    wave_rate=1,
    beams=1,
    floor=1,
    haze=1,
    # The palette, and how much of each pattern lays it out.
    first=3,
    second=3,
    third=3,
    patterns=3,
    # The bowl, which the server works out from the count so that no vertex has to.
    front_seats=1,
    rows=1,
    pit_rows=1,
    tier_rows=1,
    cycles={"frequency": 32, "wave_rate": 1},
)
