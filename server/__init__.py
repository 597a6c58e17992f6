"""The authoritative side: rooms, recipes, and the WebSocket server. It never loads wgpu."""

from emberwire.protocol.checks import BadInput, EmberwireError
from emberwire.protocol.events import End, Event, Hit, Phase, Swing
from emberwire.protocol.facade import Refused, SyncPlay, SyncRoom
from emberwire.protocol.layers import (
    PROGRESS,
    WHOLE,
    Card,
    Coat,
    Decal,
    Field,
    Layer,
    Light,
    Limb,
    Palette,
    Particles,
    Screen,
    Shell,
    Solids,
    Strip,
)
from emberwire.protocol.looks import adjust
from emberwire.protocol.plans import Plan
from emberwire.protocol.recording import Marker, Recorder, Recording, cut

from .anchor import Anchor
from .builtin import builtin_catalogue
from .cast import Body, Cast, Place
from .dials import Dials
from .loading import load_catalogue
from .params import Choice, Count, Param, Places
from .play import Play
from .recipe import Catalogue, Element, Look, Recipe, look, recipe
from .replay import ReplayServer
from .room import Room
from .server import Server
from .staging import Staging
from .sync import SyncServer
from .vec import UP, Vec
from .world_params import Color, Direction, Preset, Switch, Text, Trigger

__all__ = [
    "PROGRESS", "UP", "WHOLE", "Anchor", "BadInput", "Body", "Card", "Cast", "Catalogue", "Choice", "Coat", "Color",
    "Count", "Decal", "Dials", "Direction", "Element", "EmberwireError", "End", "Event", "Field", "Hit", "Layer",
    "Light", "Limb", "Look", "Marker", "Palette", "Param", "Particles", "Phase", "Place", "Places", "Plan", "Play",
    "Preset", "Recipe", "Recorder", "Recording", "Refused", "ReplayServer", "Room", "Screen", "Server", "Shell",
    "Solids", "Staging", "Strip", "Swing", "Switch", "SyncPlay", "SyncRoom", "SyncServer", "Text", "Trigger", "Vec",
    "adjust", "builtin_catalogue", "cut", "load_catalogue", "look", "recipe",
]  # fmt: skip
