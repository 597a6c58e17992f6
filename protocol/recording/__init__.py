"""`.ember` files: a room's stream, kept. See docs/recording-format.md."""

from .cutting import cut
from .reader import Marker, Recording
from .recorder import Recorder
from .tape import Tape
from .writer import Writer

__all__ = ["Marker", "Recorder", "Recording", "Tape", "Writer", "cut"]
