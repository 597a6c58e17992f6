"""A move and an element of your own: a clock of light counts the hours, runs time backward, strikes and shatters.

emberwire render clockwork --recipes examples/clockwork.py --sheet -o clockwork.png
emberwire serve --recipes examples/clockwork.py --reload    # Then, in another terminal:
emberwire play clockwork --element ice --source 0,1.2,0 --target 6,1,0 --param hours=12
"""

from dataclasses import replace
from math import cos, sin, tau

from emberwire import server as ew
from emberwire.server import Card, Element, Layer, Light, Look, Particles, Screen, Solids, Strip, adjust, look

R = 2.6  # The dial's radius, in metres.
TIP = 0.8 * R  # Where the numerals stand and the long hand ends.
JUMP = 0.08  # Seconds that the hand takes from one hour to the next.

# fmt: off
FILINGS = Particles("spark", count=70, life=(0.3, 0.7), size=(0.006, 0.014), speed=(2, 8), gravity=9, bounce=0.4,
                    stretch=0.02, glow=8)
COGS = Card("circle", count=7, size=(0.3, 0.6), radius=(0.7, 1.6), grow=(0.3, 1), spin=5, life=(0.4, 0.8), glow=2)
# Polished metal that cools to verdigris. The parts that are not named here stay those of light.
BRASS = replace(ew.builtin_catalogue().elements["light"], name="brass", motif="gear", matter="metal",
                palette=ew.Palette("#fff3d0", "#f0a030", "#1f9f8a"),
                spray=[FILINGS, Card("flash", size=0.6, life=0.12, glow=2)], flourish=[COGS, FILINGS])


def gear(teeth: int, hour: float, turn: int) -> list[Layer]:
    """A wheel on the dial's rim. Its size and speed follow from its teeth, as a real one's do."""
    size, spin = 0.075 * teeth, 16 * turn / teeth
    up, right = ((R + size + 0.15) * f(hour * tau / 12) for f in (cos, sin))
    return adjust([
        Card("circle", motif="gear", detail=teeth // 2, axis="forward", size=size, spin=spin, glow=1.3),
        # Teeth face the camera: on a turning orbit, `forward` is the way that they move, which would be edge on.
        Card("plate", count=teeth, strands=teeth, orbit=size + 0.08, about="forward", revolve=spin, size=0.14, glow=2),
    ], offset=(-0.2, up, -right), delay=0.2)  # The dial faces its viewer, so its right is their left.


def sweep(start: float, end: float, seconds: float, pace: str) -> Look:
    """The long hand between two hours. A full swing aimed at three o'clock passes twelve a quarter of the way in."""
    a, b = 0.25 + start / 12, 0.25 + end / 12
    hand = Strip("beam", length=0.55 * TIP, size=0.12, profile=(0.6, 1, 0.05), throb=0, rough=0, held=True, life=0.01)
    moving = adjust([
        replace(hand, axis="back", length=1.2 * TIP, profile=(0.05, 1, 0.6), glow=2.5),  # From the tip, past the hub.
        Strip("arc", size=0.9, life=seconds + 0.15, glow=0.8),
        Card("flash", delay=seconds, size=0.7, life=0.35, glow=2),
    ], site="blade", bend=tau, run=(a, b), travel=seconds, pace=pace)
    moving[-1] = replace(moving[-1], run=(b, b))  # A late layer would start the journey again, so pin the glint.
    return look(lambda element: adjust([hand, *moving], colors=element.palette))  # Or else dark paints them black.


@look
def dial(element: Element) -> list[Layer]:
    face = adjust([
        Card("ring", size=R, width=0.12, rough=0, grow=(0.6, 1), glow=1.6),
        Card("glow", count=60, strands=60, orbit=0.93 * R, about="forward", size=0.06, glow=3),
        Card("plate", count=12, strands=12, orbit=(0, TIP), about="forward", travel=0.7, pace="out", size=0.27, glow=2),
        Card("circle", size=0.66 * R, spin=-0.3, glow=0.4),  # Dim, so that the hands read against it.
    ], axis="forward")
    works = [*gear(16, 9.3, 1), *gear(9, 10.55, -1), *gear(7, 1.7, 1), *gear(12, 2.7, -1), *gear(8, 3.75, 1)]
    # With colours of their own, the parts escape the element's style and stay a clock.
    return adjust([*face, *works, Light(size=9, glow=8)], held=True, rise=0.6, life=0.08, colors=element.palette)


@look
def backflow(element: Element) -> list[Layer]:
    return [
        Particles("spark", rate=500, radius=(3, 4), speed=(-7, -6), life=0.45, size=(0.008, 0.02), stretch=0.05,
                  glow=7),
        Solids("rock", rate=50, radius=(3, 3.5), speed=(-6, -5), life=0.55, size=(0.08, 0.2), spin=8, glow=2,
               material=element.matter),
        Card("ring", held=True, count=3, window=0.5, size=3, grow=(1, 0.05), ease=1, life=0.5),
    ]


SHATTER = Look(
    Particles("shard", count=400, volume="ring", axis="forward", radius=(0.3, R), speed=(1, 5), spread=0.8, gravity=7,
              bounce=0.3, life=(0.8, 1.8), size=(0.05, 0.3), spin=6, glow=3),
    Card("plate", count=12, strands=12, orbit=(TIP, 2 * R), about="forward", travel=0.9, pace="out",
         size=0.27, spin=4, life=0.9, glow=3),
    Card("ring", axis="forward", count=3, window=0.3, size=1.8 * R, grow=(0.5, 1), rough=0, life=0.5),
    Light(size=12, glow=12), Screen("ripple"), Screen("shake", life=0.3),
)
# fmt: on

# A room keeps every look for good, so the hand's few journeys are made once, here.
TICKS = [sweep(hour, hour + 1, JUMP, "in") for hour in range(12)]
REWINDS = [sweep(hour + 1, -12, 0.9, "smooth") for hour in range(12)]


@ew.recipe(
    element="brass",
    staging=ew.Staging(beyond=5, height=7, moment=1.7),
    hours=ew.Count(5, 1, 12, doc="hours that the hand counts; each is a hit"),
    beat=ew.Param(0.26, 0.1, 2, vary=(0.22, 0.3), doc="seconds between hours"),
    charge=ew.Param(0.9, 0.2, 5, vary=(0.8, 1), doc="seconds before the hand starts"),
)
async def clockwork(fx: ew.Cast, hours: int, beat: float, charge: float) -> None:
    """A clock of light counts the hours, runs time backward, strikes and shatters."""
    right = fx.direction.at_height(0).unit()  # The dial stands along the line of the fight, which is seen side on.
    front = ew.Vec(-right[2], 0, right[0])
    hub = fx.floor_under(fx.target) + (ew.UP * (R + 0.7) - front * 1.5) * fx.scale
    three = hub + right * (TIP * fx.scale)
    face = fx.spawn(dial, hub, hub + front)
    await fx.charge(fx.hand, seconds=charge)
    fx.emit("release")
    for hour in range(hours):
        fx.spawn(TICKS[hour], hub, three, seconds=beat)
        await fx.wait(JUMP)  # The hit lands with the hand.
        fx.impact(fx.target, role="tick" if hour else "first", power=0.2, scale=0.7)
        await fx.wait(beat - JUMP)
    fx.emit("rewind")
    fx.spawn(REWINDS[hours - 1], hub, three, seconds=1.1)
    fx.spawn(backflow, fx.target, seconds=0.6)  # It ends early, which leaves a hush before the strike.
    await fx.wait(1.1)
    face.stop()
    fx.spawn(SHATTER, hub, hub + front)
    fx.impact(fx.target)
