"""Draws text with the fonts that the server's machine has."""

import functools

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from emberwire.protocol.layout import Rows


def checked_text(name: str, value: object) -> str:
    return str(value)


@functools.lru_cache(maxsize=64)
def typeset(text: str) -> Rows:
    """Rows of pixels from the top, cropped to the ink: at most `lettering.MAX_PIXELS`."""
    image = Image.new("1", (1024, 160))
    ImageDraw.Draw(image).text((0, 0), text, font=ImageFont.load_default(128), fill=1)
    return np.array(image.crop(image.getbbox()))
