"""Reading model files, good and bad."""

import os
import socket

import numpy as np
import pytest
import trimesh

from emberwire.client.render import gltf, read_model
from emberwire.protocol.checks import BadInput
from support.models import GREEN, banner, block, saved, totem


def refusal(path):
    with pytest.raises(BadInput) as raised:
        read_model(path)
    (line,) = str(raised.value).splitlines()
    assert path.name in line
    return line


@pytest.mark.parametrize(
    ("contents", "reason"),
    [
        (b"", "is empty"),
        (b"glTF\x02", "cut short"),
        (b"\x89PNG\r\n\x1a\n" + bytes(99), "not a glTF"),
        (b"[1, 2]", "not a glTF"),
        (b'{"asset": {"version": "1.0"}}', "not a glTF 2.0"),
        (b'{"asset": {"version": "2.0"}}', "no triangles"),
    ],
)
def test_a_file_that_is_no_model_is_refused(tmp_path, contents, reason):
    (tmp_path / "bad.glb").write_bytes(contents)
    assert reason in refusal(tmp_path / "bad.glb")


def test_a_missing_file_a_folder_and_a_huge_file_are_refused(tmp_path):
    assert "does not exist" in refusal(tmp_path / "none.glb")
    assert "not a plain file" in refusal(tmp_path)
    os.truncate(saved(block(), tmp_path / "huge.glb"), gltf.MAX_FILE_BYTES + 1)
    assert "larger than" in refusal(tmp_path / "huge.glb")


@pytest.mark.parametrize("name", ["cut.glb", "cut.gltf"])
def test_a_file_that_is_cut_anywhere_is_refused(tmp_path, name):
    path = saved(banner(), tmp_path / name)
    for size in range(path.stat().st_size - 1, 0, -37):
        os.truncate(path, size)
        assert "cut short" in refusal(path)


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda tree: tree["buffers"][0].update(uri="gone.bin"), "'gone.bin' does not exist"),
        (lambda tree: tree.update(images=[{"uri": "gone.png"}]), "'gone.png' does not exist"),
        (lambda tree: tree["accessors"][0].update(count=10**12), "more than 900,000 triangles"),
        (lambda tree: tree["accessors"].clear(), "damaged"),
        (lambda tree: tree["nodes"][-1].update(scale=[1, 0, 1]), "no height"),
        (lambda tree: tree["nodes"][-1].update(scale=[1, 1e300, 1]), "not finite"),
        (lambda tree: tree.update(extensionsRequired=["KHR_draco_mesh_compression"]), "KHR_draco"),
    ],
)
def test_a_broken_model_is_refused_with_the_reason(tmp_path, edit, reason):
    assert reason in refusal(saved(banner(), tmp_path / "broken.gltf", edit))


def test_copies_of_a_mesh_count_toward_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(gltf, "MAX_MODEL_TRIANGLES", 30)
    assert "more than 30 triangles" in refusal(saved(totem(), tmp_path / "totem.glb"))


@pytest.mark.parametrize("holders", ["buffers", "images"])
def test_a_url_in_a_model_is_refused_and_never_fetched(tmp_path, holders):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        linked = {holders: [{"uri": f"http://127.0.0.1:{listener.getsockname()[1]}/part"}]}
        assert "only files beside it" in refusal(
            saved(banner(), tmp_path / "web.gltf", lambda tree: tree.update(linked))
        )
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_texture_beside_the_model_may_have_a_space_in_its_name(tmp_path):
    banner([[GREEN]]).visual.material.baseColorTexture.save(tmp_path / "my skin.png")
    path = saved(banner(), tmp_path / "banner.gltf", lambda tree: tree.update(images=[{"uri": "my%20skin.png"}]))
    assert read_model(path).images[0].getpixel((0, 0)) == GREEN


def test_a_mirrored_node_keeps_its_outside_out(tmp_path):
    path = saved(block(), tmp_path / "mirrored.gltf", lambda tree: tree["nodes"][-1].update(scale=[-1, 1, 1]))
    vertices = read_model(path).vertices
    assert (((vertices["position"] - (0, 0.9, 0)) * vertices["normal"]).sum(axis=1) > 0).all()


def test_sixteen_bit_vertex_colours_multiply_the_base_colour(tmp_path):
    mesh = block(color=(255, 255, 0, 255))
    mesh.vertex_attributes["_TINT"] = np.tile(np.array([65535, 16384, 65535, 65535], np.uint16), (8, 1))

    def as_colors(tree):
        attributes = tree["meshes"][0]["primitives"][0]["attributes"]
        attributes["COLOR_0"] = attributes.pop("_TINT")

    colors = read_model(saved(trimesh.Scene(mesh), tmp_path / "tinted.gltf", as_colors)).vertices["color"]
    assert colors[0].view("<f2") == pytest.approx([1, 0.25, 0, 1], abs=1e-3)
