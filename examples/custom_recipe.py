"""A move and a status of your own, run in a room with no server and no GPU.

python examples/custom_recipe.py
emberwire render volley --recipes examples/custom_recipe.py --element ice -o volley.mp4
"""

from emberwire.server import (
    UP,
    Cast,
    Choice,
    Count,
    Decal,
    Element,
    Layer,
    Light,
    Param,
    Room,
    builtin_catalogue,
    look,
    recipe,
)


@look
def brand(element: Element) -> list[Layer]:
    return [
        Decal("circle", held=True, rise=0.2, life=0.4, size=1.3, spin=1, glow=1.6),
        Light(held=True, life=0.3, size=5, glow=4),
        *element.aura,
    ]


@recipe(
    shots=Count(3, 1, 12, vary=(3, 5), doc="the last included"),
    speed=Param(14, 2, 80, doc="metres a second"),
    path=Choice("lob", "straight"),
)
async def volley(fx: Cast, shots: int, speed: float, path: str) -> None:
    """Marks the target, then lobs shots at it."""

    async def shot(role: str) -> None:
        bend = fx.distance * 0.3 if path == "lob" else 0
        point = await fx.missile(fx.hand, fx.target, speed=speed, bend=bend, roll=fx.random.uniform(-0.8, 0.8))
        fx.impact(point, role=role, power=1 if role == "final" else 0.4)

    mark = fx.spawn(brand, fx.target)
    await fx.charge(fx.hand, seconds=0.4)
    fx.emit("release")
    for index in range(shots - 1):
        fx.fork(shot("link" if index else "first"))
        await fx.wait(0.15)
    await shot("final")
    mark.stop()


@recipe("status", interval=Param(1, 0.1, 10, vary=(1, 1), doc="seconds between ticks"))
async def wither(fx: Cast, interval: float) -> None:
    """Clings to the target and ticks until it is stopped."""
    fx.spawn(brand, fx.target, scale=0.7)
    while True:
        await fx.wait(interval)
        fx.impact(fx.target, role="tick", power=0.1, direction=UP)


def main() -> None:
    room = Room(catalogue=builtin_catalogue().add(volley, wither))
    room.on(print)
    orc = room.anchor("orc", (7, 1, 0))
    room.play("volley", "ice", source=(0, 1, 0), target=orc, shots=3)
    room.advance(2)
    hex_on_orc = room.play("wither", "thunder", target=orc)
    room.advance(4.5)
    hex_on_orc.stop()


if __name__ == "__main__":
    main()
