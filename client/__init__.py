"""Talks to a server: `connect` controls a room and `watch` follows its stream.

Drawing lives in `emberwire.client.render`, so that a game that only triggers effects never loads wgpu.
"""

from emberwire.protocol.checks import BadInput, EmberwireError
from emberwire.protocol.cues import Cue
from emberwire.protocol.events import End, Event, Hit, Phase, Swing
from emberwire.protocol.facade import Refused, SyncPlay, SyncRoom
from emberwire.protocol.plans import Plan
from emberwire.protocol.recording import Marker, Recording, cut
from emberwire.protocol.requests import AnchorHandle

from .control import RemotePlay, RemoteRoom, connect, connect_sync
from .dial import ConnectionFailed
from .recording import RemoteRecorder, record
from .session import Session, watch
from .transport import Playback, Transport

__all__ = [
    "AnchorHandle", "BadInput", "ConnectionFailed", "Cue", "EmberwireError", "End", "Event", "Hit", "Marker", "Phase",
    "Plan", "Playback", "Recording", "Refused", "RemotePlay", "RemoteRecorder", "RemoteRoom", "Session", "Swing",
    "SyncPlay", "SyncRoom", "Transport", "connect", "connect_sync", "cut", "record", "watch",
]  # fmt: skip
