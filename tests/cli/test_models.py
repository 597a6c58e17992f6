import sys

import numpy as np
import pytest
from PIL import Image

from emberwire.cli import main
from support.commands import complaint, run, succeed
from support.models import GREEN, block, saved

FRAME = "render", "projectile", "--at", "0", "--size", "160x90"


@pytest.mark.parametrize(("prefix", "on_the_right"), [("", True), ("caster=", False), ("Brute=", True)])
def test_a_model_replaces_the_actor_that_is_named_or_else_the_target(tmp_path, prefix, on_the_right):
    model = saved(block((1, 3, 1), GREEN), tmp_path / "a=b.glb")
    assert main([*FRAME, "--model", f"{prefix}{model}", "-o", str(tmp_path / "out.png")]) == 0
    with Image.open(tmp_path / "out.png") as image:
        pixels = np.asarray(image).astype(int)
    columns = (pixels[..., 1] > 3 * pixels[..., 0] + 30).nonzero()[1]
    assert len(columns) > 50
    assert ((columns > 80) == on_the_right).all()


@pytest.mark.parametrize("command", [FRAME, ("demo",), ("view", "ws://127.0.0.1:0/rooms/main")])
def test_a_bad_model_gets_one_line(tmp_path, command):
    assert "'none.glb': the file does not exist" in complaint(run(*command, "--model", "none.glb", cwd=tmp_path))


def test_a_name_that_is_not_on_the_stage_gets_a_suggestion(tmp_path):
    saved(block(), tmp_path / "block.glb")
    assert "did you mean 'brute'?" in complaint(run(*FRAME, "--model", "brut=block.glb", cwd=tmp_path))


def test_trimesh_is_imported_only_for_a_model():
    succeed("-c", "import sys, emberwire.cli.render; sys.exit('trimesh' in sys.modules)", command=[sys.executable])
