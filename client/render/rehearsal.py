"""A tiny scene that puts pixels through every pipeline, for prewarm."""

import numpy as np

from emberwire.protocol.heightfield import checked_heightfield
from emberwire.protocol.layers import Card, Coat, Decal, Light, Palette, Particles, Screen, Shell, Solids, Strip
from emberwire.protocol.live import LiveSet
from emberwire.protocol.looks import pack_look
from emberwire.protocol.messages import LookData
from emberwire.protocol.records import BODY, KEY, PLAY, RAMP, SPAWN, SYSTEM
from emberwire.protocol.systems import SYSTEMS
from emberwire.shaders.layouts import MODEL_VERTEX

from .gltf import Model

REHEARSAL_TIMES = 0.1, 0.2


def rehearsal_models() -> dict[str, Model]:
    vertices = MODEL_VERTEX.zeros(3)
    vertices["position"] = np.eye(3)
    return {"knight": Model(vertices)}


def rehearsal() -> LiveSet:
    layers = [
        *(Particles("glow", count=1, size=size) for size in (0.01, 0.2, 2.0)),
        Solids("rock", count=1, size=0.5),
        Card("ring"),
        Strip("beam"),
        Shell("flames"),
        Decal("scorch"),
        Coat("rim", bend=1),
        Light(),
        Screen("ripple"),
    ]
    look = pack_look(layers, Palette("white", "orange", "red"))
    live = LiveSet()
    live.define({0: LookData(look.header(0), look.layers)})
    live.apply(checked_heightfield([[0, 0], [0, 0.1]], None, 1).records(0, 1))
    live.apply(
        {
            PLAY: PLAY.pack(0, 1, 0, 1, 0, -1, 0, 1, 0, 0),
            SPAWN: SPAWN.pack(0, 1, 0, 0, *(0, 0, 0), *(1, 0, 0), 0, 0, 1, 1, 0, 0, 0),
            BODY: BODY.pack(0, 1, 1, 1, 0.4, 1.8, b"") + BODY.pack(0, 2, 1, 2, 0.4, 1.8, b""),
            KEY: KEY.pack(0, 1, -2, 0.9, 0, 0) + KEY.pack(0, 2, 2, 0.9, 0, 0),
        }
    )
    # The systems begin a moment later, so that the plain backdrop is drawn too.
    for number, system in enumerate(SYSTEMS):
        began = REHEARSAL_TIMES[1], 2 + number
        ramps = (RAMP.pack(*began, channel, 0, 1, 1, 0) for channel in system.channels.values())
        live.apply({SYSTEM: SYSTEM.pack(*began, number, 0, 0, 0, 0, 1), RAMP: b"".join(ramps)})
    return live
