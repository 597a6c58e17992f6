"""Thunder: forked bolts and very brief, very fast sparks."""

from emberwire.protocol.layers import Card, Decal, Light, Palette, Particles, Shell, Solids, Strip

from ..recipe import Element

ARC = Palette("#f0ffff", "#8fe6ff", "#5a6bff")

# fmt: off
THUNDER = Element(
    name="thunder",
    palette=Palette("#e4e0ff", "#8f6bff", "#4a16e0"),
    circle_points=7,
    motif="zigzag",
    matter="metal",
    gather=[
        Strip("bolt", held=True, count=4, window=0.13, life=0.09, size=0.035, length=0.75, flow=30, rough=0.8,
              fade=0.3, glow=4),
    ],
    head=[
        Strip("bolt", site="head", axis="back", held=True, life=0.08, size=0.13, length=2.3, focus=0.89, flow=26,
              rough=0.55, glow=3.5),
        Card("orb", site="head", held=True, life=0.05, size=0.2, flow=2, glow=5, opacity=0.8, cool=0.1, flicker=0.25),
        Strip("bolt", site="head", held=True, count=5, window=0.1, life=0.08, size=0.035, length=0.7, flow=30,
              rough=0.8, fade=0.2, glow=4),
    ],
    trail=[
        Strip("bolt", site="head", axis="back", held=True, count=3, window=0.11, life=0.1, size=0.05, length=1.9,
              focus=0.82, flow=30, fade=0.3, glow=3.5),
        Particles("spark", site="head", rate=380, life=(0.08, 0.3), size=(0.005, 0.012), speed=(2, 9), drag=6,
                  curl=60, stretch=0.012, glow=9, cool=0.4),
        Particles("mote", site="head", rate=200, life=(0.3, 0.8), size=(0.005, 0.012), radius=0.25, speed=0.5, drag=3,
                  glow=6, heat=0.75, flicker=1, importance="garnish"),
    ],
    boulder=[
        Solids("rock", site="head", axis="forward", lead=0.4, count=1, held=True, attached=True, planted=True,
               size=0.75,
               focus=0.6, spin=8, glow=3),
        Strip("bolt", site="head", held=True, count=6, window=0.1, life=0.08, size=0.06, length=1.7, flow=30,
              rough=0.8, fade=0.2, glow=4),
        Shell("streaks", site="head", axis="back", held=True, life=0.06, size=0.75, length=3.2,
              profile=(0.6, 1, 0.5), detail=2, flow=4, rise=0.8, glow=1.8, flicker=0.4),
    ],
    stream=[
        Strip("bolt", held=True, count=3, life=0.1, size=0.13, flow=22, rough=0.6, glow=3.5, flicker=0.4),
        Strip("bolt", site="line", held=True, count=7, window=0.16, life=0.1, size=0.04, length=1.2, flow=30,
              rough=0.7, fade=0.3, glow=3.5),
        Particles("spark", site="line", axis="forward", rate=900, life=(0.08, 0.3), size=(0.005, 0.012), volume="ring",
                  radius=0.15, speed=(3, 11), focus=0.35, spread=0.4, drag=6, curl=60, stretch=0.012, glow=9),
    ],
    aura=[
        Strip("bolt", floor=True, held=True, count=9, window=0.3, life=0.17, size=0.05, length=1.9, radius=(1.4, 1.8),
              focus=0.8, flow=24, rough=0.6, fade=0.3, glow=3.5),
        Particles("spark", floor=True, rate=130, life=(0.15, 0.4), size=(0.005, 0.011), volume="ring", radius=(0.7, 1),
                  speed=(3, 7), focus=1, drag=2, curl=25, stretch=0.016, glow=8),
    ],
    spray=[
        Strip("bolt", count=4, window=0.05, life=0.13, size=0.045, length=1.25, flow=30, rough=0.7, fade=0.3, glow=4),
        Particles("spark", axis="forward", count=80, life=(0.1, 0.35), size=(0.006, 0.015), speed=(5, 18), focus=0.3,
                  gravity=6, drag=5, bounce=0.5, stretch=0.014, colors=ARC, glow=7),
    ],
    burst=[
        Card("orb", life=0.2, size=0.62, grow=(0.6, 1), ease=5, flow=2, fade=0.7, glow=2.2, opacity=0.5, flicker=0.3),
        Strip("bolt", count=9, window=0.06, life=(0.16, 0.26), size=0.085, length=2.5, flow=24, rough=0.6, fade=0.4,
              glow=4, flicker=0.3),
        Strip("bolt", count=22, delay=0.2, window=1.1, life=(0.09, 0.16), size=0.05, length=0.95, radius=(0.2, 0.8),
              flow=30, rough=0.9, fade=0.3, glow=3.5, importance="garnish"),
        Particles("spark", count=260, life=(0.14, 0.5), size=(0.007, 0.018), speed=(7, 24), gravity=8, drag=4.5,
                  bounce=0.5, stretch=0.014, colors=ARC, glow=7),
        Particles("spark", count=320, window=0.35, life=(0.25, 0.9), size=(0.005, 0.011), radius=(0.2, 1.3),
                  speed=(0.5, 3), drag=5, curl=22, stretch=0.012, glow=7, heat=0.8, flicker=1),
        Light(delay=0.15, life=0.8, size=5, glow=5, flicker=1, importance="garnish"),
    ],
    flourish=[
        Strip("bolt", floor=True, life=0.3, size=0.2, length=7.5, focus=1, flow=13, rough=0.8, fade=0.5, glow=4.5,
              cool=0.2, flicker=0.3),
        Strip("bolt", floor=True, count=3, delay=0.02, window=0.3, life=0.11, size=0.1, length=9, radius=(0.6, 1.2),
              focus=0.93, flow=16, rough=0.5, fade=0.3, glow=3.5),
        Strip("bolt", floor=True, offset=(0, 0.06, 0), count=16, delay=0.35, window=1.1, life=(0.1, 0.18), size=0.04,
              length=1.4, radius=(0.2, 0.8), flow=24, rough=0.8, fade=0.3, glow=3, importance="garnish"),
        Strip("bolt", floor=True, offset=(0, 0.08, 0), count=9, window=0.3, life=(0.16, 0.3), size=0.06, length=2.9,
              flow=20, rough=0.6, fade=0.4, glow=3.5),
    ],
    eruption=[
        Strip("bolt", count=6, window=0.14, life=(0.1, 0.26), size=0.13, length=7, focus=0.95, flow=14, rough=0.42,
              fade=0.4, glow=4),
        Strip("bolt", offset=(0, 0.06, 0), count=26, window=0.8, life=(0.1, 0.18), size=0.045, length=1.1, flow=24,
              rough=0.8, fade=0.3, glow=3.2),
        Particles("spark", count=380, window=0.28, life=(0.15, 0.5), size=(0.005, 0.013), speed=(3, 13), focus=0.6,
                  gravity=9, drag=4, bounce=0.5, stretch=0.014, colors=ARC, glow=7),
    ],
    mark=[Decal("scar", life=3.5, size=1.7, rise=0.08, fade=0.4, detail=1, glow=5, opacity=0.8, cool=0.1,
    flicker=0.25)],
)
# fmt: on
