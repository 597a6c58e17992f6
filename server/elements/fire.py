"""Fire: buoyant curling flame, embers, late smoke, and a scorch that cools."""

from emberwire.protocol.layers import Card, Decal, Palette, Particles, Shell, Solids, Strip

from ..recipe import Element

SOOT = Palette("#5c5458", "#302a2e", "#141116")

# fmt: off
FIRE = Element(
    name="fire",
    palette=Palette("#ffd95c", "#ff7412", "#c81e06"),
    circle_points=5,
    motif="petals",
    gather=[
        Particles("flame", rate=50, life=(0.25, 0.4), size=(0.13, 0.22), grow=(1, 0.6), radius=0.12, speed=0.3,
                  gravity=-5, curl=3, attached=True, glow=1.6, opacity=0.7),
    ],
    head=[
        Strip("ribbon", site="head", held=True, life=0.3, size=0.2, length=0.3, flow=2, glow=1.8, opacity=2, heat=1.1),
        Card("fireball", site="head", held=True, life=0.05, size=0.27, flow=2.2, glow=2.6, opacity=4, heat=1.35),
        Shell("flames", site="head", axis="back", held=True, life=0.06, lead=0.28, size=0.3, length=1.5,
              profile=(0, 1, 0.6), detail=2, flow=3, rise=0.1, glow=1.2, opacity=0.4, heat=0.9),
    ],
    trail=[
        Particles("flame", site="head", rate=170, life=(0.2, 0.48), size=(0.2, 0.36), grow=(1, 0.55), ease=1,
                  radius=0.08,
                  speed=(0.2, 1), inherit=0.12, gravity=-4, drag=3, curl=4, spin=2, glow=1.2, opacity=0.8, cool=0.6),
        Particles("spark", site="head", rate=420, life=(0.3, 1.1), size=(0.005, 0.014), radius=0.14, speed=(0.3, 2.4),
                  inherit=0.2, gravity=-0.8, drag=2.5, curl=7, stretch=0.015, glow=7, cool=0.75, flicker=0.4),
        Particles("smoke", site="head", rate=26, life=(0.7, 1.2), size=(0.2, 0.3), grow=(0.6, 1.6), speed=0.3,
                  gravity=-1, drag=2, curl=1, spin=1, rise=0.3, colors=SOOT, glow=0, opacity=0.55, cool=0,
                  importance="garnish"),
    ],
    boulder=[
        Solids("rock", site="head", axis="forward", lead=0.3, count=1, held=True, attached=True, planted=True,
               size=0.75,
               focus=0.6, spin=7, glow=2.2),
        Particles("flame", site="head", axis="back", lead=0.1, rate=110, life=(0.14, 0.3), size=(0.25, 0.45),
                  volume="ring", radius=0.68, speed=(2, 6), focus=0.8, stretch=0.06, rise=0.02, glow=1.5, opacity=0.8,
                  heat=1.15),
        Shell("flames", site="head", axis="back", held=True, life=0.06, lead=1.1, size=0.88, length=4.4,
              profile=(0, 1, 0.55), detail=4, flow=3.5, rough=1.0, rise=0.6, glow=1.5, opacity=0.4),
    ],
    stream=[
        Particles("flame", site="line", axis="forward", rate=330, life=(0.2, 0.4), size=(0.16, 0.34), grow=(0.7, 1.1),
                  volume="ring", radius=0.2, speed=(2, 5), focus=0.72, gravity=-7, drag=3, curl=5, spin=2,
                  glow=1.0, opacity=0.5, heat=0.85),
        Particles("spark", site="line", axis="forward", rate=1500, life=(0.3, 1), size=(0.005, 0.013), volume="ring",
                  radius=0.2, speed=(1.5, 7), focus=0.6, gravity=-2, drag=2.5, curl=9, stretch=0.018, glow=7,
                  cool=0.75),
    ],
    aura=[
        Particles("flame", floor=True, rate=22, life=(0.7, 1.2), size=(0.17, 0.28), volume="ring", radius=(1.3, 1.5),
                  speed=(0.8, 1.4), focus=1, gravity=-1.2, rise=0.1, stretch=0.09, glow=1.6, opacity=0.5, heat=1.2),
        Particles("spark", floor=True, rate=130, life=(0.6, 1.4), size=(0.005, 0.012), volume="ring", radius=(0.5, 1),
                  gravity=-3, drag=1.2, curl=3, stretch=0.02, glow=6, flicker=0.5),
    ],
    spray=[
        Particles("flame", count=7, life=(0.22, 0.45), size=(0.2, 0.38), grow=(0.5, 1.1), speed=(1.5, 4), gravity=-6,
                  drag=5, spin=2, glow=1.4, opacity=0.8),
        Particles("spark", axis="forward", count=90, life=(0.25, 0.7), size=(0.007, 0.018), speed=(2, 11), focus=0.35,
                  gravity=7, drag=2.2, bounce=0.4, stretch=0.018, glow=8, cool=0.7),
    ],
    burst=[
        Card("fireball", life=0.5, size=1.05, grow=(0.45, 1.1), ease=6, fade=0.15, flow=0.4, glow=1.8, opacity=7,
             heat=1.1, cool=0.35),
        Particles("flame", axis="forward", count=24, life=(0.4, 0.85), size=(0.45, 0.85), grow=(0.45, 1.15),
                  radius=0.25, speed=(3, 9), focus=0.2, gravity=-5, drag=5, curl=3, spin=1.5, fade=0.2,
                  glow=1.3, opacity=1.1, heat=1.15, cool=0.75),
        Particles("flame", axis="forward", count=14, life=(0.16, 0.3), size=(0.16, 0.28), radius=0.5, speed=(8, 15),
                  focus=0.42, drag=8, stretch=0.07, fade=0.2, glow=1.8, opacity=0.8, heat=1.15),
        Particles("flame", count=11, delay=0.09, window=0.1, life=(0.55, 0.9), size=(0.42, 0.7), grow=(0.5, 1.2),
                  radius=0.85, speed=(2.2, 4), focus=0.2, gravity=-4, drag=4, spin=1.2, fade=0.25, glow=3, opacity=6,
                  heat=0.36, cool=0.75),
        Particles("spark", count=150, life=(0.3, 0.9), size=(0.009, 0.022), speed=(4, 14), focus=0.15, gravity=9,
                  drag=2, bounce=0.45, stretch=0.02, glow=8, cool=0.7),
        Particles("spark", count=520, window=0.2, life=(0.7, 2.1), size=(0.005, 0.014), radius=0.4, speed=(1, 7),
                  gravity=-1.5, drag=2.8, curl=5, stretch=0.016, glow=7, heat=0.85, cool=0.6, flicker=0.6),
        Particles("smoke", count=9, delay=0.06, window=0.2, life=(1.1, 1.9), size=(0.6, 0.95), grow=(0.6, 1.5),
                  radius=0.55, speed=(1.2, 2.8), focus=0.35, gravity=-1.3, drag=2, curl=0.8, spin=0.5, rise=0.25,
                  colors=SOOT, glow=0, opacity=1.5, cool=0),
    ],
    flourish=[
        Shell("flames", floor=True, life=0.6, size=2.3, grow=(0.25, 1), ease=5, length=1.0, profile=(0.78, 0.9, 1.15),
              rise=0.14, detail=4, flow=1.1, rough=0.7, fade=0.2, glow=1.0, opacity=0.25, heat=0.85),
        Particles("flame", floor=True, count=20, window=0.22, life=(0.55, 0.9), size=(0.55, 0.95), grow=(0.6, 1.2),
                  radius=0.35, speed=(3.5, 9), focus=0.88, gravity=-2, drag=3, curl=4, spin=1.2, fade=0.25,
                  glow=1.3, opacity=1.1, heat=1.1, cool=0.75),
        Particles("smoke", floor=True, offset=(0, 0.8, 0), count=10, delay=0.3, window=0.45, life=(1.2, 1.9),
                  size=(0.55, 0.9), grow=(0.7, 1.4), radius=0.4, speed=(1.5, 4), focus=0.85, gravity=-0.8, drag=1.8,
                  curl=0.8, spin=0.5, rise=0.25, colors=SOOT, glow=0, opacity=1.6, cool=0, importance="garnish"),
        Solids("rock", floor=True, offset=(0, 0.2, 0), count=14, life=(1.6, 2.6), size=(0.04, 0.13), speed=(3.5, 8),
               focus=0.55, gravity=13, drag=0.3, bounce=0.35, spin=9, fade=0.12, glow=3, cool=1.1),
        Particles("flame", floor=True, offset=(0, 0.08, 0), count=36, delay=0.3, window=1.3, life=(0.35, 0.6),
                  size=(0.1, 0.22), volume="ring", radius=(0.1, 1), speed=0.5, focus=1, gravity=-2.5, rise=0.08,
                  stretch=0.07, glow=1.3, opacity=0.6, importance="garnish"),
    ],
    eruption=[
        Particles("flame", count=70, window=0.04, life=(0.3, 0.7), size=(0.24, 0.52), grow=(0.7, 1.1), speed=(1, 16),
                  focus=0.95, gravity=-2, drag=6, curl=3, stretch=0.075, fade=0.2, glow=1.4, opacity=0.9, heat=1.15,
                  cool=0.75),
        Particles("flame", count=60, delay=0.15, window=0.7, life=(0.3, 0.55), size=(0.12, 0.24), speed=0.8, focus=1,
                  gravity=-3, rise=0.06, stretch=0.08, glow=1.3, opacity=0.6, importance="garnish"),
        Particles("spark", count=600, window=0.3, life=(0.5, 1.6), size=(0.005, 0.013), speed=(1, 9), focus=0.85,
                  gravity=-1, drag=2.8, curl=5, stretch=0.016, glow=7, flicker=0.5),
    ],
    mark=[Decal("scorch", life=4, size=1.5, rise=0.15, fade=0.35, detail=3, glow=2.6, opacity=0.9, cool=0.2)],
)
# fmt: on
