"""Sword moves."""

from .cleave import cleave
from .combo import combo
from .cross import cross
from .dash import dash
from .flurry import flurry
from .iaido import iaido
from .rising import rising
from .slash import slash
from .smash import smash
from .spin import spin
from .swipe import swipe
from .thrust import thrust
from .wave import wave

RECIPES = (slash, swipe, rising, cleave, combo, wave, dash, flurry, thrust, spin, cross, smash, iaido)
