"""What a host and the swarm's shaders must agree on."""

from emberwire.protocol.layout import Layout

SWARM_THREADS = 256
GRAIN_BYTES = 32

STIR = Layout("Stir", gpu=True, dispatch="u32x4", count="u32")
# The WGSL types of the swarm's buffers: as they are read, and as they are written.
BUFFERS = {
    "grains": ("array<vec4<f32>>", ""),
    "grain_sums": ("array<u32>", "array<atomic<u32>>"),
    "swarm_points": ("array<u32>", ""),
}
CONSTANTS = {"SWARM_THREADS": SWARM_THREADS}


def sums_bytes(width: int, height: int) -> int:
    return 16 * width * height
