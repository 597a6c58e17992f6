"""What a game hears when it names an arena, and what its viewers are sent."""

import base64
import io

import msgpack
import pytest
import trimesh
from PIL import Image

from emberwire.client import connect
from emberwire.protocol import arenas
from emberwire.protocol.checks import BadInput
from emberwire.server import Room
from support.models import banner, block, glb, saved
from support.sockets import controlling, serving, tap, until


def in_force(live, time=1e9):
    record = live.arena_record(time)
    return None if record is None else live.definitions[record["model"]]


def embedded(size, kind="PNG"):
    Image.new("1", size).save(file := io.BytesIO(), kind)
    return {"uri": "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()}


def copies(tree, count):
    tree.update(nodes=[{"mesh": 0}] * count, scenes=[{"nodes": list(range(count))}])


def textured(tree, count, side=1):
    tree.update(
        images=[embedded((side, side))] * count,
        textures=[{"source": number} for number in range(count)],
        materials=[{"pbrMetallicRoughness": {"baseColorTexture": {"index": number}}} for number in range(count)],
    )


def primitive(tree):
    return tree["meshes"][0]["primitives"][0]


def refusal(model, **placement):
    room = Room()
    with pytest.raises(BadInput) as raised:
        room.set_arena(model, **placement)
    room.drain()
    assert in_force(room.live) is None
    (line,) = str(raised.value).splitlines()
    return line


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda tree: tree.update(extensionsRequired=["KHR_draco_mesh_compression"]), "KHR_draco"),
        (lambda tree: tree.update(asset={"version": "1.0"}), "not a glTF 2.0"),
        (lambda tree: tree.update(extras="x" * arenas.MAX_JSON_BYTES), "JSON is over"),
        (lambda tree: tree["buffers"][0].update(uri="level.bin"), "needs the file 'level.bin'"),
        (lambda tree: tree.update(images=[{"uri": "stone.png"}]), "needs the file 'stone.png'"),
        (lambda tree: tree.update(images=[embedded((4097, 1))]), "at most 4096 pixels"),
        (lambda tree: tree.update(images=[embedded((1, 1), "BMP")]), "PNG, JPEG or WebP"),
        (lambda tree: textured(tree, 33), "more than 32 base-colour textures"),
        (lambda tree: textured(tree, 8, 4096), "pixels in its textures"),
        (lambda tree: tree["accessors"][primitive(tree)["indices"]].update(count=1_500_003), "500,000 triangles"),
        (lambda tree: tree["accessors"].append({"count": 10**7, "type": "MAT4"}), "numbers in its accessors"),
        (lambda tree: tree["accessors"].append({"count": -(10**7), "type": "MAT4"}), "not a count"),
        (lambda tree: tree["bufferViews"].extend([{"byteLength": 1 << 20}] * 65), "bytes in its buffer views"),
        (lambda tree: copies(tree, 10_001), "10,000 nodes"),
        (lambda tree: (copies(tree, 101), tree["meshes"][0].update(primitives=[primitive(tree)] * 100)), "primitives"),
        (lambda tree: tree["nodes"][-1].update(children=[0]), "its own ancestor"),
        (lambda tree: tree["nodes"][-1].update(scale=[1] * 10**5), "a node's scale"),
        (lambda tree: primitive(tree).update(mode=1), "no triangles"),
        (lambda tree: tree.update(meshes=[]), "damaged"),
    ],
)
def test_a_game_hears_what_viewers_would_refuse(edit, reason):
    assert reason in refusal(glb(banner(), edit))


def test_copies_of_a_mesh_count_toward_the_limit():
    ball = trimesh.creation.icosphere(3)  # 1,280 triangles.
    Room().set_arena(glb(ball, lambda tree: copies(tree, 390)))
    assert "more than 500,000 triangles" in refusal(glb(ball, lambda tree: copies(tree, 391)))


def test_what_is_no_glb_file_or_no_place_is_refused(tmp_path):
    whole = glb(block())
    assert "no such file" in refusal(tmp_path / "none.glb")
    assert "text.gltf': it is not a GLB file" in refusal(saved(block(), tmp_path / "text.gltf"))
    assert "over the limit of 16 MiB" in refusal(whole.ljust(arenas.MAX_ARENA_BYTES + 1))
    assert all("cut short" in refusal(whole[:size]) for size in range(4, len(whole), 37))
    assert "scale" in refusal(whole, scale=0)


def test_nothing_reaches_the_parser_that_was_not_vetted():
    def smuggle(tree):
        tree["images"].append({"uri": "unvetted.png"})
        for entry in (tree["nodes"][-1], tree["meshes"][0], primitive(tree), tree["materials"][0]):
            entry.update(name="unvetted", extras={"unvetted": 1}, extensions={"unvetted": {}})

    assert "unvetted" not in str(arenas.vetted(glb(banner(), smuggle)).header)


async def test_an_arena_comes_as_base64_or_as_binary_and_reaches_early_and_late_viewers():
    first, second = glb(block()), glb(banner())
    async with serving() as server, controlling(server) as game, tap(server.url()) as early:
        assert (await game.ask({"id": 1, "op": "arena", "model": base64.encodebytes(first).decode()}))["ok"]
        await until(lambda: in_force(early.live) == first)
        request = {"id": 2, "op": "arena", "model": second, "origin": [1, 2, 3], "scale": 4}
        assert (await game.ask(msgpack.packb(request)))["ok"]
        await until(lambda: in_force(early.live) == second)
        async with tap(server.url()) as late:
            record = late.live.arena_record(1e9)
            assert (in_force(late.live), record["origin"].tolist(), record["scale"]) == (second, [1, 2, 3], 4)
        assert (await game.ask({"id": 3, "op": "arena"}))["ok"]
        await until(lambda: in_force(early.live) == b"")


async def test_a_path_is_read_by_the_client_and_never_by_the_server(tmp_path):
    path = saved(block(), tmp_path / "my arena.glb")
    async with serving() as server, controlling(server) as game:
        request = {"id": 1, "op": "arena", "model": str(path)}
        for encoded in (request, msgpack.packb(request)):
            assert "base64" in (await game.ask(encoded))["error"]
        async with connect(server.url()) as room:
            await room.set_arena(path)
        await until(lambda: in_force(server.room().live) == path.read_bytes())
