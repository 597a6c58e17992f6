from .system import System

SKY = System("sky", zenith=3, horizon=3, drift=1, cycles={"drift": 256})
