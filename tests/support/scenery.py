"""Helpers for the tests of the sky and the ocean."""

import numpy as np

from support.pictures import Show

DAY = 86400
SMALL = 160, 90


def playing(name, start=0.0, **params):
    show = Show(start=start)
    return show, show.room.play(name, seed=1, **params)


def picture(studio, live, time, camera, size=SMALL):
    """With the stage, which the sky and the ocean are part of."""
    studio.renderer.transparent = False
    return studio.draw(live, time, camera, size)[..., :3].astype(float)


def still(studio, name, camera, time=2.0, size=SMALL, **params):
    return picture(studio, playing(name, **params)[0].run(0).joined(), time, camera, size)


def changes_across(studio, show, moment, camera):
    """How much the picture changes in each 144th of a second, with `moment` inside the middle one."""
    live = show.run(0).run(moment - 1, tick=moment).joined()
    frames = [picture(studio, live, moment + (number - 2.5) / 144, camera) for number in range(6)]
    return np.abs(np.diff(frames, axis=0)).mean(axis=(1, 2, 3))
