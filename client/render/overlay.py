"""The panel of text in a window's corner."""

import textwrap
from collections.abc import Mapping, Sequence

from .patches import Color, Patch, stamped
from .stencils import lettering
from .viewer import Viewer

INK: Color = 8, 10, 18, 0.75
TEXT: Color = 226, 231, 243, 1
DIM: Color = 158, 167, 188, 1
EMBER: Color = 255, 132, 25, 1
_KEY: Color = 255, 190, 130, 1

Hints = Mapping[str, str]  # Keys, and what they do.

_LINE = 18
_WIDTH = 450
_SMALLEST = 0.75
_KEPT_CLEAR = 100  # Of the window's height, for the scrub bar and the margins.


def panel(
    lines: Sequence[str], hints: Sequence[Hints], size: tuple[int, int], ratio: float, progress: float | None = None
) -> list[Patch]:
    """For a window of `size` pixels, `ratio` of them to a point. In a small one it shrinks, then drops its hints."""
    lines = [part for line in lines for part in textwrap.wrap(line, 64)]
    if not lines:
        return []
    fitting = min(size[0] / _WIDTH, (size[1] - _KEPT_CLEAR * ratio) / (_LINE * (len(lines) + len(hints))))
    scale = min(max(fitting, _SMALLEST * ratio), ratio)
    left, y, texts = 22 * scale, 8 * scale, []
    for line in lines:
        y += _LINE * scale
        texts.append(stamped(lettering(line, 14 * scale), left, y, TEXT))
    for row in hints if fitting >= scale else ():
        x, y = left, y + _LINE * scale
        for key, action in row.items():
            for words, color, gap in ((key, _KEY, 4), (action, DIM, 11)):
                texts.append(stamped(lettering(words, 13 * scale), x, y, color))
                x += texts[-1].width + gap * scale
    width = max(text.x + text.width for text in texts) - left
    if progress is not None:
        y += 12 * scale
        texts.append(Patch(left, y + 3 * scale, width * progress, 4 * scale, EMBER))
    return [Patch(10 * scale, 10 * scale, width + 24 * scale, y + 6 * scale, INK, 8 * scale), *texts]


def stats_lines(viewer: Viewer) -> list[str]:
    report, counters, renderer, session = viewer.meter.last, viewer.counters, viewer.renderer, viewer.session
    fps = 1000 * len(report.frames_ms) / sum(report.frames_ms) if report.frames_ms else 0
    work_ms, kilobytes = report.load * report.budget_ms, session.bytes_received / 1000
    return [
        f"{fps:.0f} fps   {work_ms:.1f} ms a frame   {renderer.host_seconds * 1000:.2f} ms Python",
        f"quality {session.tier.name} ({'pinned' if session.pinned else 'auto'})   {renderer.draw_calls} draws",
        f"{counters.particles:,} particles   {counters.dropped_particles + counters.dropped_instances:,} dropped",
        f"room time {viewer.time:.1f} s   {session.delay * 1000:.0f} ms behind   {kilobytes:,.0f} kB",
    ]
