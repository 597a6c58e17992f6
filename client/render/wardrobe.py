"""The models that a viewer has loaded: one buffer and one texture for all of them, and which actor wears which."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import wgpu
from PIL import Image

from emberwire.protocol.checks import BadInput
from emberwire.protocol.layout import Rows
from emberwire.protocol.records import ACTORS
from emberwire.shaders.layouts import MAX_DRAWN_TRIANGLES, MAX_MODEL_TRIANGLES, MODEL_VERTEX

from .gltf import Model, resized
from .gpu import Gpu

EVERY_ACTOR = "*"
MAX_SKINS = 64

_LEAST_SKIN_SIZE = 256
_PIXEL_ART = 64  # An image no larger than this keeps its hard edges.
_NO_MESH = 0, 0


class Wardrobe:
    """`models` are keyed by an anchor's name, an actor kind or `EVERY_ACTOR`, which count in that order."""

    def __init__(self, models: Mapping[str, Model]) -> None:
        self.models = dict(models)
        self._distinct = list({id(model): model for model in models.values()}.values())
        self._images = [image for model in self._distinct for image in model.images]
        spans, self._vertex_count = {}, 0
        for model in self._distinct:
            spans[id(model)] = self._vertex_count, len(model.vertices)
            self._vertex_count += len(model.vertices)
        self._spans = {name.encode(): spans[id(model)] for name, model in models.items()}
        if self._vertex_count > 3 * MAX_MODEL_TRIANGLES or len(self._images) > MAX_SKINS:
            raise BadInput(f"models may have {MAX_MODEL_TRIANGLES:,} triangles and {MAX_SKINS} textures between them")

    def dress(self, actors: Rows, names: Rows) -> tuple[int, int]:
        """Give `actors` their meshes. Returns the vertices to draw, and how many actors had to go without."""
        if not self._spans:
            return 0, 0
        by_kind = [self._spans.get(kind.encode(), self._spans.get(EVERY_ACTOR.encode(), _NO_MESH)) for kind in ACTORS]
        meshes = np.array(by_kind).take(actors["kind"], axis=0, mode="clip")
        for name, span in self._spans.items():
            meshes[names == name] = span
        refused = (meshes[:, 1] > 0) & (meshes[:, 1].cumsum() > 3 * MAX_DRAWN_TRIANGLES)
        meshes[refused] = _NO_MESH
        actors["mesh"], actors["drawn_before"] = meshes, meshes[:, 1].cumsum() - meshes[:, 1]
        return int(meshes[:, 1].sum()), int(refused.sum())

    def upload(self, gpu: Gpu) -> dict[str, Any]:
        """The resources that the `models` pipeline reads."""
        buffer = gpu.buffer("model_vertices", MODEL_VERTEX.size * max(self._vertex_count, 1))
        offset = skins_before = 0
        for model in self._distinct:
            vertices = model.vertices.copy()
            vertices["skin"][vertices["skin"] > 0] += skins_before
            gpu.device.queue.write_buffer(buffer, offset, vertices.view("u1"))
            offset, skins_before = offset + vertices.nbytes, skins_before + len(model.images)
        return {"model_vertices": buffer, "skins": _skins(gpu.device, self._images)}


def _skins(device: Any, images: list[Image.Image]) -> Any:
    """A white layer and then one for each image, with mipmaps."""
    widest = max((max(*image.size, _LEAST_SKIN_SIZE) for image in images), default=1)
    levels = (widest - 1).bit_length() + 1
    side, layers = 1 << levels - 1, 1 + len(images)
    # OpenGL would take one layer for a plain texture, and a multiple of six for cube maps.
    texture = device.create_texture(
        label="skins",
        size=(side, side, max(layers + (layers % 6 == 0), 2)),
        mip_level_count=levels,
        format="rgba8unorm-srgb",
        usage=wgpu.TextureUsage.TEXTURE_BINDING | wgpu.TextureUsage.COPY_DST,
    )
    for layer, image in enumerate([Image.new("RGBA", (1, 1), "white"), *images]):
        resampling = Image.Resampling.NEAREST if max(image.size) <= _PIXEL_ART else Image.Resampling.BILINEAR
        for level in range(levels):
            image, resampling = resized(image, (side >> level, side >> level), resampling), Image.Resampling.BOX
            place = {"texture": texture, "mip_level": level, "origin": (0, 0, layer)}
            device.queue.write_texture(place, np.array(image), {"bytes_per_row": 4 * image.width}, (*image.size, 1))
    return texture.create_view(dimension="2d-array")
