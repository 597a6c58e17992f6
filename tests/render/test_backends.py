"""Vulkan and OpenGL draw the same picture. wgpu picks its backend once, so each runs in a process of its own."""

import os
import subprocess
import sys

import numpy as np
import pytest

from emberwire.client.render import NoAdapter, open_device
from emberwire.server import builtin_catalogue
from support.commands import unavailable
from support.pictures import Show, Studio, psnr

NO_ADAPTER = 77
TIMES = 0.45, 0.95, 1.55


def draw_moves(path):
    try:
        studio = Studio(open_device())
    except NoAdapter:
        sys.exit(NO_ADAPTER)
    assert studio.renderer.device.adapter.info["backend_type"] == os.environ["WGPU_BACKEND_TYPE"]
    studio.renderer.transparent = False
    show, catalogue = Show(), builtin_catalogue()
    hero, foe = show.room.anchor("hero", (-3, 1, 0), actor="mage"), show.room.anchor("foe", (3, 1, 0), actor="brute")
    for seed, name in enumerate(catalogue.recipes):
        show.room.play(
            name, list(catalogue.elements)[seed % len(catalogue.elements)], source=hero, target=foe, seed=seed
        )
    np.save(path, [studio.draw(*frame) for frame in show.run(2).watched(TIMES)])


def frames_from(backend, folder):
    path = folder / f"{backend}.npy"
    environment = os.environ | {"WGPU_BACKEND_TYPE": backend, "PYTHONPATH": os.pathsep.join(sys.path)}
    code = subprocess.run([sys.executable, __file__, path], env=environment, timeout=300, check=False).returncode
    if code == NO_ADAPTER:
        unavailable(f"there is no {backend} adapter")
    assert code == 0
    return np.load(path)


@pytest.mark.skipif(sys.platform != "linux", reason="only Mesa gives one machine both backends")
def test_vulkan_and_opengl_agree_to_30_decibels(tmp_path):
    vulkan, opengl = frames_from("Vulkan", tmp_path), frames_from("OpenGL", tmp_path)
    assert min(map(psnr, vulkan, opengl)) >= 30
    assert psnr(vulkan[0], opengl[1]) < 30


if __name__ == "__main__":
    draw_moves(sys.argv[1])
