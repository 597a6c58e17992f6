"""What a server and a viewer both make of a glTF file, before any of its geometry is read."""

import json
import struct
from typing import Any

from .checks import BadInput

Header = dict[str, Any]

IMAGE_FORMATS = "PNG", "JPEG", "WEBP"
_GLB_HEADER = struct.Struct("<4sIII4s")
_CHUNK_HEADER_BYTES = 8
_HARMLESS_EXTENSIONS = "KHR_materials_", "KHR_lights_", "EXT_texture_webp"


def is_glb(data: bytes) -> bool:
    return data.startswith(b"glTF")


def chunks(glb: bytes) -> tuple[bytes, bytes]:
    """Its JSON and its binary buffer."""
    _, version, length, json_length, _ = _GLB_HEADER.unpack_from(glb.ljust(_GLB_HEADER.size, b"\xff"))
    if len(glb) < max(length, _GLB_HEADER.size):
        raise BadInput("the file is cut short")
    if version != 2:
        raise BadInput("it is not a glTF 2.0 or GLB file")
    json_end = _GLB_HEADER.size + json_length
    return glb[_GLB_HEADER.size : json_end], glb[json_end + _CHUNK_HEADER_BYTES : length]


def checked_header(text: bytes) -> Header:
    try:
        header: Header = json.loads(text)
        is_gltf = str(header["asset"]["version"]).startswith("2")
    except (ValueError, KeyError, TypeError):
        is_gltf = False
    if not is_gltf:
        raise BadInput("it is not a glTF 2.0 or GLB file, or is cut short")
    for extension in header.get("extensionsRequired", ()):
        if not extension.startswith(_HARMLESS_EXTENSIONS):
            raise BadInput(f"it needs the extension {extension!r:.100}; export it without that")
    return header


def base_image(header: Header, material: Header) -> int | None:
    """The number of the image that a material's base colour is multiplied by."""
    paint = material.get("pbrMetallicRoughness", {}).get("baseColorTexture")
    texture = header["textures"][paint["index"]] if paint else {}
    source: int | None = texture.get("extensions", {}).get("EXT_texture_webp", texture).get("source")
    return source
