from .system import System

SWARM = System("swarm", count=1, burst=1)
