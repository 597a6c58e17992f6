"""An arena is a GLB file that travels whole, so that viewers and recordings need nothing else.

Its bytes are anybody's. `vetted` is the one check: a game hears from it what every viewer would refuse.
"""

import base64
import io
import os
import reprlib
import warnings
from pathlib import Path
from typing import Any, NamedTuple

from . import checks, gltf
from .checks import BadInput, Point
from .gltf import Header

MAX_ARENA_BYTES = 16 << 20
MAX_JSON_BYTES = 4 << 20
MAX_TRIANGLES = 500_000
MAX_PARTS = 10_000  # Each of nodes, materials, and the primitives that the nodes place.
MAX_NUMBERS = 32_000_000  # In all the accessors, and again in all the primitives, which may share them.
MAX_TEXTURES = 32
MAX_TEXTURE_SIZE = 4096
MAX_TEXTURE_PIXELS = 128_000_000

_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT2": 4, "MAT3": 9, "MAT4": 16}
_TRIANGLES, _STRIP = 4, 5


class Vetted(NamedTuple):
    """A glTF file with nothing in it but what is drawn, and every file that it refers to."""

    header: Header
    files: dict[str, bytes]


def checked_placement(origin: object, scale: object) -> tuple[Point, float]:
    return checks.point("origin", origin), checks.number("scale", scale, 1e-3, 1e3)


def checked_glb(model: object) -> bytes:
    """`model` is a path, or a file's bytes."""
    if isinstance(model, (str, os.PathLike)):
        data, what = _contents(Path(model)), f"the arena {os.fspath(model)!r}"
    elif isinstance(model, (bytes, bytearray, memoryview)):
        data, what = bytes(model), "the arena"
    else:
        raise BadInput(f"an arena must be a path or the bytes of a GLB file, not {reprlib.repr(model)}")
    try:
        vetted(data)
    except BadInput as error:
        raise BadInput(f"cannot use {what}: {error}") from None
    return data


def vetted(glb: bytes) -> Vetted:
    """Bounds all that reading it will allocate. It opens nothing, and decodes no geometry and no pixels."""
    if len(glb) > MAX_ARENA_BYTES:
        raise BadInput(f"it is over the limit of {MAX_ARENA_BYTES >> 20} MiB")
    if not gltf.is_glb(glb):
        raise BadInput("it is not a GLB file; export it as binary glTF")
    text, binary = gltf.chunks(glb)
    if len(text) > MAX_JSON_BYTES:
        raise BadInput(f"its JSON is over the limit of {MAX_JSON_BYTES >> 20} MiB")
    try:
        return _pared(gltf.checked_header(text), binary)
    except BadInput:
        raise
    except (LookupError, ValueError, TypeError, AttributeError, RecursionError) as error:
        raise BadInput(f"it is damaged ({error!r:.100})") from None


def _contents(path: Path) -> bytes:
    try:
        if path.is_file():
            with path.open("rb") as file:
                return file.read(MAX_ARENA_BYTES + 1)
    except OSError as error:
        raise BadInput(f"cannot read the arena {str(path)!r}: {error.strerror}") from None
    raise BadInput(f"cannot read the arena {str(path)!r}: there is no such file")


def _pared(header: Header, binary: bytes) -> Vetted:
    """Names, extras and extensions are left behind, since a parser may copy or decode them without bound."""
    roots, nodes = _default_scene(header)
    meshes = _meshes(header, [node["mesh"] for node in nodes if "mesh" in node])
    buffers = [_embedded(each["uri"]) if "uri" in each else binary for each in header["buffers"]]
    views, (materials, sources) = header["bufferViews"], _materials(header)
    pictures = [header["images"][source] for source in sources]
    copied = [*views, *(views[each["bufferView"]] for each in pictures if "bufferView" in each)]
    _limit(sum(_whole(view["byteLength"]) for view in copied), 4 * MAX_ARENA_BYTES, "bytes in its buffer views")
    images = [_image_bytes(each, views, buffers) for each in pictures]
    _limit(sum(map(_pixels, images)), MAX_TEXTURE_PIXELS, "pixels in its textures")
    holders = {"buffers": buffers, "images": images}
    pared = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": roots}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": materials,
        "textures": [{"source": number} for number in range(len(images))],
        "accessors": header["accessors"],
        "bufferViews": views,
        **{kind: [{"uri": f"{kind}{number}"} for number in range(len(held))] for kind, held in holders.items()},
    }
    return Vetted(pared, {f"{kind}{n}": data for kind, held in holders.items() for n, data in enumerate(held)})


def _default_scene(header: Header) -> tuple[list[int], list[Header]]:
    """Its roots, and the file's nodes with any that it does not reach left empty."""
    listed = header.get("nodes", ())
    _limit(len(listed), MAX_PARTS, "nodes")
    roots = header.get("scenes", [{}])[header.get("scene", 0)].get("nodes", [])
    reached: dict[int, Header] = {}
    waiting = list(roots)
    while waiting:
        number = _whole(waiting.pop())
        if number in reached:
            raise BadInput(f"its node {number} has two parents, or is its own ancestor")
        reached[number] = _only(listed[number], "mesh children matrix translation rotation scale")
        _limit(len(reached[number].get("scale", ())), 3, "numbers in a node's scale")
        waiting += reached[number].get("children", ())
    return roots, [reached.get(number, {}) for number in range(len(listed))]


def _meshes(header: Header, placed: list[int]) -> list[Header]:
    """The file's meshes, with only the triangle primitives of those that are `placed`."""
    sizes = [_whole(each["count"]) * _WIDTHS[each["type"]] for each in header.get("accessors", ())]
    used = {mesh: _primitives(header["meshes"][mesh]) for mesh in set(map(_whole, placed))}
    _limit(sum(len(used[mesh]) for mesh in placed), MAX_PARTS, "primitives")
    triangles = sum(_triangles(each, sizes) for mesh in placed for each in used[mesh])
    _limit(triangles, MAX_TRIANGLES, "triangles")
    if not triangles:
        raise BadInput("it has no triangles")
    read = sum(sizes[number] for mesh in used.values() for each in mesh for number in each["attributes"].values())
    _limit(max(sum(sizes), read), MAX_NUMBERS, "numbers in its accessors")
    return [{"primitives": used.get(mesh, [])} for mesh in range(max(used) + 1)]


def _primitives(mesh: Header) -> list[Header]:
    return [
        _only(each, "mode indices material")
        | {"attributes": _only(each["attributes"], "POSITION NORMAL TEXCOORD_0 COLOR_0")}
        for each in mesh["primitives"]
        if each.get("mode", _TRIANGLES) in (_TRIANGLES, _STRIP)
    ]


def _triangles(primitive: Header, sizes: list[int]) -> int:
    corners = sizes[primitive["indices"]] if "indices" in primitive else sizes[primitive["attributes"]["POSITION"]] // 3
    return max(corners - 2, 0) if primitive.get("mode") == _STRIP else corners // 3


def _materials(header: Header) -> tuple[list[Header], list[int]]:
    """With the images that they use, in the order in which their textures are now numbered."""
    _limit(len(header.get("materials", ())), MAX_PARTS, "materials")
    materials: list[Header] = []
    textures: dict[int, int] = {}
    for material in header.get("materials", ()):
        paint = _only(material.get("pbrMetallicRoughness", {}), "baseColorFactor")
        if (source := gltf.base_image(header, material)) is not None:
            paint["baseColorTexture"] = {"index": textures.setdefault(source, len(textures))}
        # An emissive map is not drawn, and without it the whole surface would shine.
        glow = "" if "emissiveTexture" in material else "emissiveFactor"
        materials.append(_only(material, f"alphaMode alphaCutoff {glow}") | {"pbrMetallicRoughness": paint})
    _limit(len(textures), MAX_TEXTURES, "base-colour textures")
    return materials, list(textures)


def _embedded(uri: str) -> bytes:
    if not uri.startswith("data:"):
        raise BadInput(f"it needs the file {uri!r:.100}; export it with everything embedded")
    return base64.b64decode(uri.partition(",")[2])


def _image_bytes(image: Header, views: list[Header], buffers: list[bytes]) -> bytes:
    if "uri" in image:
        return _embedded(image["uri"])
    view = views[image["bufferView"]]
    start = view.get("byteOffset", 0)
    return buffers[view["buffer"]][start : start + view["byteLength"]]


def _pixels(data: bytes) -> int:
    from PIL import Image  # Most servers and games never need it.

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=gltf.IMAGE_FORMATS) as image,
        ):
            if max(image.size) <= MAX_TEXTURE_SIZE:
                return image.width * image.height
    except (OSError, Image.DecompressionBombError):
        pass
    raise BadInput(f"a texture must be PNG, JPEG or WebP, and at most {MAX_TEXTURE_SIZE} pixels across")


def _only(entry: Header, keys: str) -> Header:
    return {key: entry[key] for key in keys.split() if key in entry}


def _whole(number: Any) -> int:
    if type(number) is not int or number < 0:
        raise ValueError(f"{reprlib.repr(number)} is not a count or an index")
    return number


def _limit(count: int, most: int, things: str) -> None:
    if count > most:
        raise BadInput(f"it has more than {most:,} {things}")
