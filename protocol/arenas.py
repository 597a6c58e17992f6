"""An arena is a GLB file that travels whole, so that viewers and recordings need nothing else."""

import json
import os
import reprlib
import struct
from pathlib import Path

from .checks import BadInput

MAX_ARENA_BYTES = 16 << 20
_HEADER = struct.Struct("<4sIII4s")


def checked_glb(model: object) -> bytes:
    """`model` is a path, or a file's bytes."""
    if isinstance(model, (str, os.PathLike)):
        data, what = _contents(Path(model)), f"the arena {os.fspath(model)!r}"
    elif isinstance(model, (bytes, bytearray, memoryview)):
        data, what = bytes(model), "the arena"
    else:
        raise BadInput(f"an arena must be a path or the bytes of a GLB file, not {reprlib.repr(model)}")
    if len(data) > MAX_ARENA_BYTES:
        raise BadInput(f"{what} is over the limit of {MAX_ARENA_BYTES >> 20} MiB")
    try:
        magic, _, length, json_length, _ = _HEADER.unpack_from(data)
        if magic != b"glTF":
            raise ValueError("export it as binary glTF")
        if length > len(data):
            raise ValueError("it is cut short")
        header = json.loads(data[_HEADER.size : _HEADER.size + json_length])
        uris = [each.get("uri", "data:") for kind in ("buffers", "images") for each in header.get(kind, ())]
        if elsewhere := [uri for uri in uris if not uri.startswith("data:")]:
            raise ValueError(f"it needs the file {reprlib.repr(elsewhere[0])}; export it with everything embedded")
        if not header.get("meshes"):
            raise ValueError("it has no meshes")
    except (struct.error, ValueError, TypeError, AttributeError, RecursionError) as error:
        raise BadInput(f"{what} is not a whole GLB file: {error}") from None
    return data


def _contents(path: Path) -> bytes:
    try:
        if path.is_file():
            with path.open("rb") as file:
                return file.read(MAX_ARENA_BYTES + 1)
    except OSError as error:
        raise BadInput(f"cannot read the arena {str(path)!r}: {error.strerror}") from None
    raise BadInput(f"cannot read the arena {str(path)!r}: there is no such file")
