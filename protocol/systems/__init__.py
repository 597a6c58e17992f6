"""The world systems, whose motion viewers compute from a few dials and the room's clock."""

from .crowd import CROWD
from .ocean import OCEAN
from .sky import SKY
from .swarm import SWARM
from .system import System

# A room has at most one of each. A system's number on the wire is its place here.
SYSTEMS = (SKY, OCEAN, CROWD, SWARM)
# Fields have a history and follow anchors, so they travel as spawns, and only their dials are declared here.
FIELD = System("field", radius=1, push=1, swirl=1, drag=1, axis=3)

__all__ = ["CROWD", "FIELD", "OCEAN", "SKY", "SWARM", "SYSTEMS", "System"]
