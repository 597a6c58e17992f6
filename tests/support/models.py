"""Small glTF models, made with trimesh. They face +Z, as glTF's do."""

import json
import struct

import numpy as np
import trimesh
from PIL import Image
from trimesh.visual import TextureVisuals
from trimesh.visual.material import PBRMaterial

RED, GREEN, BLUE, YELLOW = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 0, 255)


def where(picture, color):
    """The pixels that are plainly of this pure colour."""
    lit = np.array(color[:3]) > 0
    return picture[..., :3][..., lit].min(axis=2) > 2.5 * picture[..., :3][..., ~lit].max(axis=2) + 20


def block(size=(1, 1, 1), color=RED):
    mesh = trimesh.creation.box(size)
    mesh.visual = TextureVisuals(material=PBRMaterial(baseColorFactor=color))
    return mesh


def banner(rows=((RED, GREEN), (BLUE, YELLOW)), **material):
    """A textured square that stands across z. `rows` are its pixels from the top, as seen from the front."""
    mesh = trimesh.Trimesh([(-1, 0, 0), (1, 0, 0), (1, 2, 0), (-1, 2, 0)], [(0, 1, 2), (0, 2, 3)], process=False)
    paint = PBRMaterial(baseColorTexture=Image.fromarray(np.array(rows, np.uint8)), **material)
    mesh.visual = TextureVisuals(uv=[(0, 0), (1, 0), (1, 1), (0, 1)], material=paint)
    return mesh


def totem():
    """A red trunk, a green head in vertex colours and a blue nose, each a node of the last, far from the origin."""
    head = trimesh.creation.box((1, 1, 1))
    head.visual.vertex_colors = GREEN
    move, scene = trimesh.transformations.translation_matrix, trimesh.Scene()
    scene.add_geometry(block((1, 3, 1)), "trunk", "trunk", transform=move((500, -70, 90)) @ np.diag([30, 30, 30, 1]))
    scene.add_geometry(head, "head", "head", "trunk", move((0, 2, 0)))
    scene.add_geometry(block((0.4, 0.4, 0.4), BLUE), "nose", "nose", "head", move((0, 0, 0.7)))
    return scene


def saved(model, path, edit=lambda tree: None):
    """As one GLB, or as a .gltf with its buffers beside it, whose JSON `edit` may change."""
    scene = model if isinstance(model, trimesh.Scene) else trimesh.Scene(model)
    if path.suffix == ".glb":
        path.write_bytes(scene.export(file_type="glb"))
        return path
    files = scene.export(file_type="gltf")
    tree = json.loads(files.pop("model.gltf"))
    edit(tree)
    for name, data in (files | {path.name: json.dumps(tree).encode()}).items():
        (path.parent / name).write_bytes(data)
    return path


def glb(model, edit=lambda tree: None):
    """The bytes of a GLB file, whose JSON `edit` may change."""
    data = trimesh.Scene(model).export(file_type="glb")
    json_end = 20 + int.from_bytes(data[12:16], "little")
    tree, binary = json.loads(data[20:json_end]), data[json_end:]
    edit(tree)
    text = json.dumps(tree).encode()
    return struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text) + len(binary), len(text), b"JSON") + text + binary
