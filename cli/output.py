"""What `emberwire render` writes, going by the name that it is given."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from emberwire.client import export
from emberwire.client.export import atlas, gif
from emberwire.protocol.checks import BadInput
from emberwire.protocol.layout import Rows

_FILMS = ".mp4", ".gif", ".webm", ".mov", ".json"
_SHEET_TILE, _SPRITE, _PICTURE = (640, 360), (256, 256), (1280, 720)


class Output:
    """`one_moment` and `sheet` are what --at and --sheet ask for."""

    def __init__(self, name: str, fps: float, *, transparent: bool, one_moment: bool, sheet: bool) -> None:
        self.name, self.fps, self.transparent, self.is_sheet = name, fps, transparent, sheet
        self.path = Path(name)
        self.suffix = suffix = self.path.suffix.lower()
        self.is_film, self.is_numbered = suffix in _FILMS, bool(export.FRAME_NUMBER.search(name))
        self.default_size = _SHEET_TILE if sheet else _SPRITE if suffix == ".json" else _PICTURE
        if not self.is_film and suffix != ".png":
            known = f"FILE{', '.join(_FILMS)} or .png, or 'DIR/%04d.png'"
            raise BadInput(f"cannot tell what to write to {name!r}: use {known}")
        if self.is_film and (one_moment or sheet):
            raise BadInput(f"--at and --sheet write PNG files, not {suffix[1:].upper()}")
        if transparent and suffix == ".mp4":
            raise BadInput("--transparent needs a format with alpha, such as .webm, .mov or .png, and not MP4")
        if self.is_numbered and (self.is_film or sheet):
            raise BadInput(f"a video or a sheet is one file, so {name!r} should have no frame number")
        if suffix == ".gif" and fps > gif.MAX_FPS:
            raise BadInput(f"browsers play a GIF at no more than {gif.MAX_FPS} fps; use a lower --fps, or .webm")

    def check(self, count: int, size: tuple[int, int], stats: str | None) -> None:
        """Raise now what would otherwise come only after the frames have been drawn."""
        for number, path in enumerate(self._paths(count, stats)):
            if os.path.exists(path) or number < 2:  # The rest are frames like the first.
                export.check_writable(path)
        if self.suffix == ".json" and not self.transparent:  # Nothing will be trimmed.
            atlas.check_fits([size] * count)

    def write(self, frames: Iterable[Rows], times: Sequence[float], size: tuple[int, int], loops: bool) -> None:
        if self.suffix in export.CODECS:
            export.write_video(self.path, frames, size, self.fps, self.transparent, loops)
        elif self.suffix == ".gif":
            export.write_gif(self.path, frames, size, self.fps, self.transparent)
        elif self.suffix == ".json":
            export.write_atlas(self.path, frames, size, self.fps, self.transparent, loops)
        elif self.is_sheet:
            export.write_sheet(self.path, frames, times, self.transparent)
        else:
            export.write_frames(self.name, frames, self.transparent)

    def _paths(self, count: int, stats: str | None) -> Iterator[Path]:
        if stats:
            if os.path.realpath(stats) in map(os.path.realpath, self._paths(1, None)):
                raise BadInput(f"cannot write {stats}: --stats and -o both name it")
            yield Path(stats)
        yield from (export.frame_path(self.name, number) for number in range(count if self.is_numbered else 1))
        if self.suffix == ".json":
            yield atlas.sheet_path(self.path)
