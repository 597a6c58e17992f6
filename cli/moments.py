"""`--from`, `--to` and `--at`: seconds, or a marker and perhaps some seconds more or less."""

import re
from collections.abc import Sequence

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput
from emberwire.protocol.recording import Marker

_NUMBER = r"(?:\d{1,12}(?:\.\d*)?|\.\d+)"
_CLOCK = re.compile(rf"(?:(?:(\d{{1,6}}):)?(\d{{1,6}}):)?({_NUMBER}) ?s?")
_OFFSET = re.compile(rf"(.+?)\s*([+-])\s*({_NUMBER}) ?s?")
_REPEAT = re.compile(r"(.+?)\s*#\s*(\d{1,9})")


def seconds_of(option: str, text: str, markers: Sequence[Marker] = ()) -> float:
    """As in `12.5`, `1:30`, `kill`, `kill-3` or, for the second marker of that name, `kill#2+1.5`."""
    text = text.strip().casefold()
    if clock := _CLOCK.fullmatch(text):
        return 3600 * int(clock[1] or 0) + 60 * int(clock[2] or 0) + float(clock[3])
    if not markers or re.fullmatch(rf"-{_NUMBER}|", text):
        wanted = "seconds from 0 up, or a marker" if markers else "seconds from 0 up, since there are no markers"
        raise BadInput(f"{option} must be {wanted}, not {text!r:.80}")
    times: dict[str, list[float]] = {}
    for marker in markers:
        times.setdefault(marker.name.casefold(), []).append(marker.time)
    name, offset, number = text, 0.0, 1
    # A name such as `round-2` is taken whole if there is one.
    if name not in times and (shifted := _OFFSET.fullmatch(name)):
        name, offset = shifted[1], float(shifted[2] + shifted[3])
    if name not in times and (repeat := _REPEAT.fullmatch(name)):
        name, number = repeat[1], int(repeat[2])
    found = checks.lookup("marker", name, times)
    return max(found[checks.whole(f"the number after {name!r:.80}", number, 1, len(found)) - 1] + offset, 0)


def span_of(start: str | None, end: str | None, markers: Sequence[Marker], duration: float) -> tuple[float, float]:
    """An end past the recording's is taken as that."""
    since = 0.0 if start is None else seconds_of("--from", start, markers)
    until = duration if end is None else seconds_of("--to", end, markers)
    if since > duration:
        raise BadInput(f"--from is at {since:g} s, and the recording lasts {duration:g} s")
    if end is not None and until <= since:
        raise BadInput(f"--to, at {until:g} s, must come after --from, at {since:g} s")
    return since, min(until, duration)
