"""`emberwire cut`."""

from argparse import Namespace

from emberwire.protocol.recording import Recording, cut

from .moments import span_of


def run(arguments: Namespace) -> None:
    with Recording(arguments.file) as recording:
        start, end = span_of(arguments.start, arguments.end, recording.markers, recording.duration)
        cut(recording, arguments.output, start, end)
    print(f"wrote {arguments.output}, {end - start:.1f} s")
