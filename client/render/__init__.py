"""The wgpu host: it copies the live set to the GPU and runs the passes that `emberwire.shaders` lists."""

from emberwire.shaders.layouts import Pools

from .camera import Camera
from .device import NoAdapter, open_device
from .gltf import Model, read_model
from .offscreen import Offscreen
from .renderer import Counters, Renderer, ScreenEffects
from .rigs import Following, directed
from .viewer import Viewer

__all__ = [
    "Camera",
    "Counters",
    "Following",
    "Model",
    "NoAdapter",
    "Offscreen",
    "Pools",
    "Renderer",
    "ScreenEffects",
    "Viewer",
    "directed",
    "open_device",
    "read_model",
]
