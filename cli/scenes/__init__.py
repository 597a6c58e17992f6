"""The demo's games, each written as any game would drive a room."""

from . import arena, concert, nebula, ocean

SCENES = {"arena": arena.SCENE, "concert": concert.SCENE, "nebula": nebula.SCENE, "ocean": ocean.SCENE}
