"""A shot's flight and its hit, sent as one spawn unless the game steers it."""

from emberwire.server import UP, Cast, Look, Vec, adjust, look

_LEAST_FLIGHT = 0.05
_HITSTOPS = {"first": 0.03, "final": 0.07}


class Shot:
    """`hit` is written about its source, with forward as the way that the shot went."""

    def __init__(self, flight: Look, hit: Look) -> None:
        self._flight, self._hit = flight, hit
        self._whole = look(
            lambda element: [
                *flight.layers(element),
                *adjust(hit.layers(element), site="target", cue="finish"),
            ]
        )

    async def fire(
        self,
        fx: Cast,
        start: Vec,
        *,
        speed: float,
        role: str = "final",
        power: float = 1.0,
        scale: float = 1.0,
        lift: float = 0.0,
    ) -> None:
        """It is seen to strike `lift` metres above the target's middle."""
        if fx.follow:
            point = await fx.missile(start, fx.target, speed=speed, scale=scale, look=self._flight)
            fx.impact(point, role=role, power=power, scale=scale, look=self._hit)
            return
        seconds = flight_time(fx, speed)
        fx.spawn(self._whole, start, fx.beside(fx.target, UP * (lift * fx.scale)), seconds=seconds, scale=scale)
        await fx.wait(seconds)
        fx.hit(fx.target, role=role, power=power, hitstop=_HITSTOPS.get(role, 0))


def flight_time(fx: Cast, speed: float) -> float:
    """It is the same wherever on the body the shot starts, so that sizes never move a hit."""
    return max(fx.distance / speed, _LEAST_FLIGHT)
