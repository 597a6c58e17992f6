"""Finds a GPU, or a software adapter, and holds it to core WebGPU's default limits."""

import os
import sys
import tempfile
from typing import Any

import wgpu

from emberwire.protocol.checks import EmberwireError

MAX_TEXTURE_SIZE = 8192
# wgpu would otherwise grant all that the adapter has, which hides what a browser would refuse.
_DEFAULT_LIMITS = {
    "max-texture-dimension-2d": MAX_TEXTURE_SIZE,
    "max-bind-groups": 4,
    "max-sampled-textures-per-shader-stage": 16,
    "max-storage-buffers-per-shader-stage": 8,
    "max-uniform-buffers-per-shader-stage": 12,
    "max-uniform-buffer-binding-size": 65536,
    "max-storage-buffer-binding-size": 128 << 20,
    "max-buffer-size": 256 << 20,
    "max-inter-stage-shader-variables": 16,
    "max-color-attachment-bytes-per-sample": 32,
    "max-compute-workgroup-storage-size": 16384,
    "max-compute-invocations-per-workgroup": 256,
    "max-compute-workgroup-size-x": 256,
    "max-compute-workgroups-per-dimension": 65535,
}


class NoAdapter(EmberwireError):
    """There is nothing here to draw with."""


def open_device(canvas: Any = None) -> Any:
    """The fastest adapter's device. Set WGPU_BACKEND_TYPE to Vulkan, Metal, D3D12 or OpenGL to choose."""
    _quieten_mesa()
    try:
        if canvas is not None:  # With no driver at all, making the canvas's surface aborts the process.
            wgpu.gpu.request_adapter_sync()
        adapter = wgpu.gpu.request_adapter_sync(power_preference="high-performance", canvas=canvas)
        return adapter.request_device_sync(required_limits=_DEFAULT_LIMITS)
    except (RuntimeError, wgpu.GPUError) as error:
        raise NoAdapter(
            "no usable graphics adapter was found. Install your GPU's driver, or Mesa's software one: "
            "the package is mesa-vulkan-drivers on Debian, Ubuntu and Fedora, and vulkan-swrast on Arch"
        ) from error


def use_x11_display(display: int) -> None:
    """Let OpenGL draw to the windows of this Xlib `Display`. Call it before the first `open_device`.

    Without it wgpu opens EGL with no surfaces. wgpu-py's `set_instance_extras` does not offer this field.
    """
    from wgpu.backends.wgpu_native import _helpers, ffi, lib

    _quieten_mesa()
    extras = ffi.new("WGPUInstanceExtras *")
    extras.chain.sType = lib.WGPUSType_InstanceExtras
    extras.displayHandle.type = lib.WGPUNativeDisplayHandleType_Xlib
    extras.displayHandle.data.xlib.display = ffi.cast("void *", display)
    _helpers.get_wgpu_instance(extras)


def adapter_name(device: Any) -> str:
    info = device.adapter.info
    return f"{info['device']}, {info['backend_type']}"


def _quieten_mesa() -> None:
    if sys.platform == "linux":
        # Mesa looks for Wayland while probing, and prints errors if this is unset.
        os.environ.setdefault("XDG_RUNTIME_DIR", tempfile.gettempdir())
