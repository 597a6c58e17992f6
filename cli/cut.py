"""`emberwire cut`."""

from argparse import Namespace
from pathlib import Path

from emberwire.client.export import CODECS
from emberwire.protocol.checks import BadInput
from emberwire.protocol.recording import Recording, cut

from .moments import span_of


def run(arguments: Namespace) -> None:
    if Path(arguments.output).suffix.lower() in (*CODECS, ".gif", ".png", ".json"):
        raise BadInput(
            f"`cut` writes a recording; for {arguments.output}, `emberwire render` takes --from and --to too"
        )
    with Recording(arguments.file) as recording:
        start, end = span_of(arguments.start, arguments.end, recording.markers, recording.duration)
        cut(recording, arguments.output, start, end)
    print(f"wrote {arguments.output}, {end - start:.1f} s")
