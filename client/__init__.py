"""Talks to a server: `connect` controls a room and `watch` follows its stream.

Drawing lives in `emberwire.client.render`, so that a game that only triggers effects never loads wgpu.
"""

from emberwire.protocol.checks import BadInput, EmberwireError
from emberwire.protocol.events import End, Event, Hit, Phase, Swing
from emberwire.protocol.facade import Refused, SyncPlay, SyncRoom
from emberwire.protocol.plans import Plan
from emberwire.protocol.requests import AnchorHandle

from .control import RemotePlay, RemoteRoom, connect, connect_sync
from .cues import Cue
from .dial import ConnectionFailed
from .session import Session, watch

__all__ = [
    "AnchorHandle", "BadInput", "ConnectionFailed", "Cue", "EmberwireError", "End", "Event", "Hit", "Phase", "Plan",
    "Refused", "RemotePlay", "RemoteRoom", "Session", "Swing", "SyncPlay", "SyncRoom", "connect", "connect_sync",
    "watch",
]  # fmt: skip
