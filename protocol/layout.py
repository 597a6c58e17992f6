"""One declaration of a record gives its numpy dtype, its packer and its WGSL struct."""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[Any]

_STRUCT_CODES = {"f64": "d", "f32": "f", "f16": "e", "u32": "I", "u16": "H", "u8": "B", "i8": "b"}


class Layout:
    """A fixed-size little-endian record. Field types read like 'u32', 'f32x3' or 'textx64'.

    Wire records are packed tight. With `gpu=True` the fields follow WGSL's alignment instead,
    so that the bytes go into a GPU buffer as they are.
    """

    def __init__(self, name: str, /, *, gpu: bool = False, **fields: str) -> None:
        self.name = name
        self.fields = fields
        formats: list[Any] = []
        offsets = []
        codes, size = "<", 0
        for kind in fields.values():
            scalar, count = _parse(kind)
            padding = -size % (4 if count == 1 else 8 if count == 2 else 16) if gpu else 0
            offsets.append(size + padding)
            if scalar == "text":
                formats.append(f"S{count}")
                codes += f"{padding}x{count}s"
            else:
                code = _STRUCT_CODES[scalar]
                formats.append(f"<{code}" if count == 1 else (f"<{code}", count))
                codes += f"{padding}x{count}{code}"
            size = struct.calcsize(codes)
        self._struct = struct.Struct(f"{codes}{-size % 16 if gpu else 0}x")
        self.size = self._struct.size
        self.pack = self._struct.pack
        self.dtype = np.dtype({"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": self.size})
        self._opaque = np.dtype(f"V{self.size}")

    def __repr__(self) -> str:
        return f"<Layout {self.name}>"

    def read(self, data: bytes) -> Rows:
        return np.frombuffer(data, self.dtype)

    def zeros(self, count: int) -> Rows:
        return np.zeros(count, self.dtype)

    def select(self, rows: Rows, which: Rows) -> Rows:
        """`rows[which]`, copied as whole records: numpy's field-by-field copy is several times slower."""
        return rows.view(self._opaque)[which].view(self.dtype)

    def wgsl(self) -> str:
        members = [f"{field}: {_wgsl_type(kind)}" for field, kind in self.fields.items()]
        last_field = list(self.fields)[-1]
        assert self.dtype.fields is not None
        members[-1] = f"@size({self.size - self.dtype.fields[last_field][1]}) {members[-1]}"
        return f"struct {self.name} {{\n    " + ",\n    ".join(members) + ",\n}\n"


def _parse(kind: str) -> tuple[str, int]:
    scalar, _, count = kind.rpartition("x")
    return (scalar, int(count)) if count.isdigit() and scalar else (kind, 1)


def _wgsl_type(kind: str) -> str:
    scalar, count = _parse(kind)
    return scalar if count == 1 else "mat4x4<f32>" if count == 16 else f"vec{count}<{scalar}>"
