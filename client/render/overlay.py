"""The panel of text in a window's corner."""

import functools
import textwrap

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from emberwire.protocol.layout import Rows

from .renderer import OVERLAY_SIZE
from .viewer import Viewer

_CAMERA_HELP = ("drag orbit   right-drag pan   wheel zoom   R reset",)
_SWARM_HELP = (
    "move sweep   hold attract   right-drag orbit   wheel zoom",
    "Space burst   S shape   P palette   + - count",
)
_font = functools.cache(ImageFont.load_default)


def panel(lines: list[str], progress: float | None = None) -> Rows:
    image = Image.new("RGBA", OVERLAY_SIZE)
    draw = ImageDraw.Draw(image)
    text = "\n".join(part for line in lines for part in textwrap.wrap(line, 64))
    *_, right, bottom = draw.multiline_textbbox((22, 18), text, font=_font(14), spacing=5)
    bar = 0 if progress is None else 14
    draw.rounded_rectangle((10, 10, right + 12, bottom + 10 + bar), 6, fill=(8, 10, 18, 190))
    draw.multiline_text((22, 18), text, font=_font(14), spacing=5, fill=(214, 220, 235, 255))
    if progress is not None:
        draw.rectangle((22, bottom + 9, 22 + (right - 22) * progress, bottom + 13), fill=(255, 132, 25, 255))
    return np.asarray(image.convert("RGBa")).copy()


def stats_lines(viewer: Viewer) -> list[str]:
    report, counters, renderer, session = viewer.meter.last, viewer.counters, viewer.renderer, viewer.session
    fps = 1000 * len(report.frames_ms) / sum(report.frames_ms) if report.frames_ms else 0
    work_ms, kilobytes = report.load * report.budget_ms, session.bytes_received / 1000
    return [
        f"{fps:.0f} fps   {work_ms:.1f} ms a frame   {renderer.host_seconds * 1000:.2f} ms Python",
        f"quality {session.tier.name} ({'pinned' if session.pinned else 'auto'})   {renderer.draw_calls} draws",
        f"{counters.particles:,} particles   {counters.dropped_particles + counters.dropped_instances:,} dropped",
        f"room time {viewer.time:.1f} s   {session.delay * 1000:.0f} ms behind   {kilobytes:,.0f} kB",
        *(_SWARM_HELP if renderer.swarm_middle else _CAMERA_HELP),
        "1-5 quality   0 auto   M motion   H hide   Esc quit",
    ]
