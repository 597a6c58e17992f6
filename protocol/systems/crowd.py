from .system import System

CROWD = System("crowd", count=1, frequency=1, cycles={"frequency": 256})
