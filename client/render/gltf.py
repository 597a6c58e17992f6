"""Reads a glTF or GLB file into plain triangles, as a stage figure or as an arena. It needs no GPU."""

import contextlib
import io
import json
import os
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import numpy as np
from PIL import Image

from emberwire.protocol.arenas import vetted
from emberwire.protocol.checks import BadInput
from emberwire.protocol.gltf import IMAGE_FORMATS, Header, base_image, checked_header, chunks, is_glb
from emberwire.protocol.layout import Rows
from emberwire.shaders.layouts import FIGURE_HEIGHT, MAX_MODEL_TRIANGLES, MODEL_VERTEX

MAX_FILE_BYTES = 256 << 20
MAX_IMAGE_SIZE = 8192
MAX_SKIN_SIZE = 1024  # Larger images are reduced to this.
MAX_ARENA_REACH = 1e6  # From its own origin, in its own units.

_ELSEWHERE = re.compile(r"\s*([a-z][a-z0-9+.-]*:|[/\\])", re.IGNORECASE)  # A URL, a drive or a network share.
_FIGURE_FROM_GLTF = np.array([(0, 0, 1, 0), (0, 1, 0, 0), (-1, 0, 0, 0), (0, 0, 0, 1)], float)  # glTF faces +Z.
_UNPAINTED = 0.6


class Model(NamedTuple):
    """Three `MODEL_VERTEX` rows for each triangle. A vertex's `skin` counts `images` from 1, and 0 is none."""

    vertices: Rows
    images: tuple[Image.Image, ...] = ()


def read_model(path: str | os.PathLike[str]) -> Model:
    """Raises `BadInput` for a file that cannot be shown. Only local files are ever opened."""
    with _refusing(f"cannot load the model {os.fspath(path)!r}"):
        model = _flattened(_scene(os.fspath(path)), _FIGURE_FROM_GLTF)
        _stand(model.vertices["position"])
        return model


def read_arena(glb: bytes) -> Model:
    """At its own size, on glTF's axes. Raises `BadInput` for one that cannot be shown. Nothing is ever opened."""
    with _refusing("cannot show the room's arena"):
        header, files = vetted(glb)
        model = _flattened(_parsed(json.dumps(header).encode(), files), np.eye(4))
        if not np.abs(model.vertices["position"]).max() <= MAX_ARENA_REACH:
            raise BadInput(f"some of its positions are not finite, or over {MAX_ARENA_REACH:,.0f} from its origin")
        return model


@contextlib.contextmanager
def _refusing(preface: str) -> Iterator[None]:
    try:
        # A broken file may hold any numbers, and is judged by the result.
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            yield
    except BadInput as error:
        raise BadInput(f"{preface}: {error}") from None
    except Exception as error:  # trimesh does not validate, so damage shows as any kind of exception.
        raise BadInput(f"{preface}: it is damaged ({error!r:.100})") from error


def _scene(name: str) -> dict[str, Any]:
    if "://" in name:
        raise BadInput("a model must be a local file, not a URL")
    data = _contents(Path(name), "the file")
    header = checked_header(chunks(data)[0] if is_glb(data) else data)
    # Checked before trimesh makes room for them.
    _check_triangles(max((accessor["count"] for accessor in header.get("accessors", ())), default=0) // 3)
    return _parsed(data, {uri: _linked(Path(name).parent, uri) for uri in _links(header)})


def _parsed(data: bytes, files: Any) -> dict[str, Any]:
    """trimesh finds other files only in the dictionary `files`."""
    from trimesh.exchange import gltf  # It is slow to import, and most viewers never need it.

    scene: dict[str, Any] = (gltf.load_glb if is_glb(data) else gltf.load_gltf)(io.BytesIO(data), resolver=files)
    return scene


def _contents(path: Path, what: str) -> bytes:
    try:
        if not path.is_file():
            raise BadInput(f"{what} {'is not a plain file' if path.exists() else 'does not exist'}")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise BadInput(f"{what} is larger than {MAX_FILE_BYTES >> 20} MiB")
        data = path.read_bytes()
    except OSError as error:
        raise BadInput(f"{what} cannot be read ({error.strerror})") from None
    if not data:
        raise BadInput(f"{what} is empty")
    return data


def _check_triangles(count: int) -> None:
    if count > MAX_MODEL_TRIANGLES:
        raise BadInput(f"it has more than {MAX_MODEL_TRIANGLES:,} triangles")


def _links(header: Header) -> set[str]:
    """The other files that hold its buffers and its base colours."""
    sources = (base_image(header, material) for material in header.get("materials", ()))
    holders = [*header.get("buffers", ()), *(header["images"][source] for source in sources if source is not None)]
    return {each["uri"] for each in holders if not each.get("uri", "data:").startswith("data:")}


def _linked(folder: Path, uri: str) -> bytes:
    if _ELSEWHERE.match(unquote(uri)):
        raise BadInput(f"it refers to {uri!r:.100}, and a model may use only files beside it")
    return _contents(folder / unquote(uri), f"its file {uri!r:.100}")


def _placed(scene: dict[str, Any], axes: Rows) -> Iterator[tuple[dict[str, Any], Rows]]:
    """Each use of a triangle mesh, with its transform. trimesh lists a parent before its children."""
    transforms: dict[str, Rows] = {}
    for edge in scene["graph"]:
        transform = transforms.get(edge["frame_from"], axes) @ edge["matrix"]
        transforms[edge["frame_to"]] = transform
        mesh = scene["geometry"].get(edge.get("geometry"), {})
        if len(mesh.get("faces", ())):
            yield mesh, transform


def _flattened(scene: dict[str, Any], axes: Rows) -> Model:
    placed = list(_placed(scene, axes))
    count = sum(len(mesh["faces"]) for mesh, _ in placed)
    if not count:
        raise BadInput("it has no triangles")
    _check_triangles(count)
    vertices, first = MODEL_VERTEX.zeros(3 * count), 0
    images: dict[int, tuple[int, Image.Image]] = {}
    for mesh, transform in placed:
        # A mirror would turn the triangles inside out.
        corners = mesh["faces"][:, :: -1 if np.linalg.det(transform) < 0 else 1].reshape(-1)
        rows, first = vertices[first : first + len(corners)], first + len(corners)
        _shape(rows, mesh, corners, transform)
        if image := _paint(rows, mesh, corners):
            rows["skin"] = images.setdefault(id(image), (len(images) + 1, image))[0]
    return Model(vertices, tuple(_decoded(image) for _, image in images.values()))


def _shape(rows: Rows, mesh: dict[str, Any], corners: Rows, transform: Rows) -> None:
    positions = mesh["vertices"][corners] @ transform[:3, :3].T + transform[:3, 3]
    if "vertex_normals" in mesh:
        normals = mesh["vertex_normals"][corners] @ np.linalg.pinv(transform[:3, :3])
    else:
        normals = np.cross(positions[1::3] - positions[::3], positions[2::3] - positions[::3]).repeat(3, axis=0)
    rows["position"] = positions
    rows["normal"] = np.nan_to_num(normals / np.linalg.norm(normals, axis=1, keepdims=True))


def _paint(rows: Rows, mesh: dict[str, Any], corners: Rows) -> Image.Image | None:
    """Returns the image that its base colour is multiplied by."""
    visual, colors, image = mesh.get("visual"), np.ones((len(rows), 4)), None
    tints = visual.vertex_attributes.get("color") if visual else mesh.get("vertex_colors")
    if tints is not None:
        colors[:, : tints.shape[1]] = _fractions(tints[corners])
    if visual:
        material = visual.material
        colors *= 1 if material.baseColorFactor is None else _fractions(material.baseColorFactor)
        rows["finish"] = _finish(material)
        if visual.uv is not None:
            # trimesh counts v upward.
            rows["uv"], image = np.nan_to_num(visual.uv[corners]) * (1, -1) + (0, 1), material.baseColorTexture
    elif tints is None:
        colors[:, :3] = _UNPAINTED
    rows["color"] = np.nan_to_num(colors).clip(0, 1).astype("<f2").view("<u4")
    return image


def _finish(material: Any) -> int:
    # An emissive map is not drawn, and without it the whole surface would shine.
    shines = material.emissiveFactor is not None and material.emissiveTexture is None
    cutoff = 0.5 if material.alphaCutoff is None else material.alphaCutoff
    glow = np.sqrt(material.emissiveFactor) if shines else np.zeros(3)
    shares = np.nan_to_num([*glow, cutoff * (material.alphaMode in ("MASK", "BLEND"))]).clip(0, 1)
    return int(np.rint(shares * 255).astype("u1").view("<u4").item())


def _fractions(values: Rows) -> Rows:
    return values / np.iinfo(values.dtype).max if values.dtype.kind in "iu" else values


def _stand(positions: Rows) -> None:
    """Put its lowest point on the floor, and make it as tall as a figure."""
    low, high = positions.min(axis=0), positions.max(axis=0)
    middle, size = (low + high) / 2, high - low
    if not np.isfinite(size).all():
        raise BadInput("some of its positions are not finite")
    if size[1] <= 1e-4 * size.max():
        raise BadInput("it has no height")
    # An origin near the middle is where the author stood it; a tail or a spear would pull the middle aside.
    feet = np.where(np.abs(middle) < 0.4 * size, 0, middle)
    positions[:] = (positions - (feet[0], low[1], feet[2])) / size[1] * FIGURE_HEIGHT


def _decoded(image: Image.Image) -> Image.Image:
    if image.format not in IMAGE_FORMATS or max(image.size) > MAX_IMAGE_SIZE:
        raise BadInput(f"a texture must be PNG, JPEG or WebP, and at most {MAX_IMAGE_SIZE} pixels across")
    size = min(image.width, MAX_SKIN_SIZE), min(image.height, MAX_SKIN_SIZE)
    return resized(image.convert("RGBA"), size, Image.Resampling.BOX)


def resized(image: Image.Image, size: tuple[int, int], resampling: Image.Resampling) -> Image.Image:
    """Band by band, since Pillow would blacken clear pixels and an opaque material shows them."""
    return Image.merge("RGBA", [band.resize(size, resampling) for band in image.split()])
