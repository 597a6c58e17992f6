"""Draws text with the fonts that the server's machine has."""

import contextlib
import functools
import itertools
import math
import os
import reprlib
import unicodedata
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from emberwire.protocol.checks import BadInput
from emberwire.protocol.layout import Rows
from emberwire.protocol.lettering import MAX_PIXELS

MAX_CHARACTERS = 120
MAX_LINES = 6
_SIZE = 128  # Pixels to the em, before the picture is shrunk to fit.
_PROBE_SIZE = 16
_NOT_A_CHARACTER = "\uffff"
_FOLDERS = (
    "/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts",
    "/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts", "C:/Windows/Fonts",
)  # fmt: skip
_ODD_STYLES = ("italic", "oblique", "mono", "light", "thin", "condensed", "math")

Font = Path | None  # None is the one that Pillow brings, which has little more than ASCII.


def checked_text(name: str, value: object) -> str:
    """The text with its line ends, spaces and accents in one form."""
    if not isinstance(value, str):
        raise BadInput(f"{name} must be text, not {reprlib.repr(value)}")
    if len(value) > 8 * MAX_CHARACTERS:
        raise BadInput(f"{name} may have {MAX_CHARACTERS} characters, not {len(value)}")
    lines = unicodedata.normalize("NFC", value.replace("\ufeff", "")).strip().splitlines()
    text = "\n".join(" ".join(line.split()) for line in lines)
    if not any(map(_has_ink, text)):
        raise BadInput(f"{name} is empty; it needs something to draw")
    if len(text) > MAX_CHARACTERS or len(lines) > MAX_LINES:
        raise BadInput(
            f"{name} may have {MAX_CHARACTERS} characters in {MAX_LINES} lines, not {len(text)} in {len(lines)}"
        )
    return text


@functools.lru_cache(maxsize=64)
def typeset(text: str) -> Rows:
    """Rows of pixels from the top, cropped to the ink. Lines are centred."""
    lines = [_runs(line) for line in text.split("\n")]
    widths = [sum(_opened(font, _SIZE).getlength(run) for font, run in line) for line in lines]
    image = Image.new("L", (math.ceil(max(widths)) + 2 * _SIZE, round((len(lines) * 1.25 + 1.5) * _SIZE)))
    draw = ImageDraw.Draw(image)
    for number, (line, width) in enumerate(zip(lines, widths, strict=True)):
        left, baseline = (image.width - width) / 2, (number * 1.25 + 1.75) * _SIZE
        for font, run in line:
            # Thickened, since grains blur thin strokes away.
            draw.text((left, baseline), run, 255, _opened(font, _SIZE), "ls", stroke_width=2)
            left += _opened(font, _SIZE).getlength(run)
    if not (ink := image.getbbox()):
        raise BadInput(f"the text {reprlib.repr(text)} draws nothing")
    image = image.crop(ink)
    shrink = min(math.sqrt(MAX_PIXELS / (image.width * image.height)), 1)
    return np.array(image.resize((max(int(image.width * shrink), 1), max(int(image.height * shrink), 1)))) > 127


def _has_ink(character: str) -> bool:
    is_selector = "VARIATION SELECTOR" in unicodedata.name(character, "")
    return not (character.isspace() or unicodedata.category(character) == "Cf" or is_selector)


def _runs(line: str) -> list[tuple[Font, str]]:
    """One font for the whole line if there is one, and otherwise each character in the first that has it."""
    inked = list(dict.fromkeys(filter(_has_ink, line)))
    line = "".join(character for character in line if character == " " or character in inked)
    for font in _fonts():
        if all(_draws(font, character) for character in inked):
            return [(font, line)]
    chosen: dict[str, Font] = {" ": None}
    for character in inked:
        able = list(itertools.islice((font for font in _fonts() if _draws(font, character)), 1))
        if not able:
            raise BadInput(
                f"no font on the server can draw {character!r} (U+{ord(character):04X}); install one that does, such "
                "as Noto, or name its folder in EMBERWIRE_FONTS, and restart the server"
            )
        chosen[character] = able[0]
    return [(font, "".join(run)) for font, run in itertools.groupby(line, chosen.__getitem__)]


@functools.cache
def _fonts() -> list[Font]:
    """The user's own, then Pillow's, so that plain text is the same everywhere, and then the system's."""

    def within(folders: list[str] | tuple[str, ...]) -> list[Path]:
        files = (file for folder in folders if folder for file in Path(folder).expanduser().rglob("*.[ot]t[fc]"))
        return sorted(files, key=_oddness)

    return [*within(os.environ.get("EMBERWIRE_FONTS", "").split(os.pathsep)), None, *within(_FOLDERS)]


def _oddness(file: Path) -> tuple[bool, bool, str]:
    name = file.stem.casefold()
    return any(style in name for style in _ODD_STYLES), "sans" not in name, name


@functools.lru_cache(maxsize=32)
def _opened(font: Font, size: int) -> ImageFont.FreeTypeFont:
    opened = ImageFont.truetype(font, size) if font else ImageFont.load_default(size)
    assert isinstance(opened, ImageFont.FreeTypeFont)
    return opened


@functools.lru_cache(maxsize=1 << 16)
def _draws(font: Font, character: str) -> bool:
    """A font that lacks a character draws the same box for it as for one that does not exist."""
    if unicodedata.category(character) in ("Cc", "Cs", "Cn") or "lastresort" in str(font).casefold():
        return False
    with contextlib.suppress(OSError):  # Not a font, or one of fixed-size pictures.
        probe = _opened(font, _PROBE_SIZE).font_variant(layout_engine=ImageFont.Layout.BASIC)
        drawn, box = (bytes(probe.getmask(each)) for each in (character, _NOT_A_CHARACTER))
        return any(drawn) and drawn != box
    return False
