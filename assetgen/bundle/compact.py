"""A bundle cut down for shipping: only what its engines read, in the smallest form they take."""

from collections.abc import Container
from functools import lru_cache

import numpy as np

from assetgen.asset import Texture
from assetgen.bundle.checks.measures import measure_texture
from assetgen.bundle.manifest import POOL, Manifest, Model, TextureEntry, digest
from assetgen.bundle.pack import Packed
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.formats.gltf.glb import GlbReader, GlbWriter
from assetgen.formats.gltf.shrinking import shrunk
from assetgen.formats.gltf.stand_ins import strip_stand_ins
from assetgen.formats.png import decode_png
from assetgen.formats.webp import MAX_WEBP_SIDE, decode_webp, encode_webp

# What an engine may accept. `POOLED` images lie beside the bundle, for a whole library.
WEBP, MESHOPT, POOLED, NO_VERTEX_COLOURS = "webp", "meshopt", "pooled", "no vertex colours"
ANIMATION = "animation"
# For an engine that gets every mesh and copy in files of its own.
NO_GLTF = "no gltf"
# Of 255, as a root mean square over the pixels that show.
_MOST_LOSS = 4.0
# An impostor's fine detail often needs the second, and is still half its lossless size.
_QUALITIES = 92, 96
_LOSSLESS_UP_TO_BYTES = 16_384


def compact(packed: Packed, accepted: Container[str], in_library: bool) -> None:
    """Call it before the engines' files are added. `accepted` is what all of them accept."""
    manifest = packed.manifest
    if manifest.model and manifest.model.animated:
        raise AssetgenError("A compact bundle holds no animation. Drop it, or give --no-compact.")
    manifest.compact = True
    for name in [*packed.files]:
        # A user's effect is part of the asset. The other GLSL is for shaders of one's own.
        is_needed = name.startswith("shaders/effects/") or (manifest.effects and "/." in name)
        if name.startswith("shaders/") and not is_needed:
            packed.remove(name)
    pooled = in_library and POOLED in accepted
    for title, entry in [*manifest.textures.items()]:
        if entry.baked:
            packed.remove(manifest.textures.pop(title).file)
        else:
            _shrink_texture(packed, entry, accepted, pooled)
    # The default gust map is no texture of the asset's.
    if pooled and (gusts := manifest.wind_map) and gusts in manifest.files:
        data = packed.remove(gusts)
        manifest.wind_map = packed.runtime.wind_map = _pooled_name(data, "wind_tiled.png")
        packed.add({manifest.wind_map: data})
    # A single asset's GLBs are small, and a library's index and gallery lead to them.
    manifest.engine_only = NO_GLTF in accepted and bool(manifest.scatters) and not in_library
    if manifest.engine_only:
        for name in manifest.geometry_files:
            del manifest.files[name], packed.files[name]
    else:
        _shrink_models(packed, accepted)
    if manifest.model:
        _leave_out_fields(manifest.model, manifest)
    packed.runtime.instance_bytes, packed.runtime.ground = 0, None


def _shrink_texture(
    packed: Packed, entry: TextureEntry, accepted: Container[str], pooled: bool
) -> None:
    manifest, earlier = packed.manifest, entry.file
    data = packed.remove(earlier)
    if (
        WEBP in accepted
        and not entry.copy
        and entry.bits == 8
        and max(entry.width, entry.height) <= MAX_WEBP_SIDE
    ):
        webp, channels = _as_webp(data, entry.use == "colour", entry.tiles)
        if len(webp) < len(data):
            data, entry.channels = webp, channels
            entry.file = earlier.removesuffix(".png") + ".webp"
    # A height map stays beside its copy in another format.
    if pooled and not entry.copy:
        sampled = "_".join(filter(None, (entry.use, "tiled" * entry.tiles, entry.green)))
        entry.file = _pooled_name(data, f"{sampled}.{entry.file.rpartition('.')[2]}")
    packed.add({entry.file: data})
    if manifest.wind_map == earlier:
        manifest.wind_map = packed.runtime.wind_map = entry.file


def _pooled_name(data: bytes, sampled: str) -> str:
    """An engine imports a file in one way, so how it is sampled is part of its name."""
    return f"../{POOL}/{digest('', data)[:24]}_{sampled}"


# A library's variants often share their images.
@lru_cache(8)
def _as_webp(png: bytes, is_colour: bool, tiles: bool) -> tuple[bytes, int]:
    """Lossy only for colour, and only where that is measured to do no harm."""
    pixels = decode_png(png, "a texture")
    channels = pixels.shape[2]
    for quality in _QUALITIES if is_colour and len(png) > _LOSSLESS_UP_TO_BYTES else ():
        lossy = encode_webp(pixels, quality)
        if _is_harmless(pixels, decode_webp(lossy, "a texture", channels), tiles):
            return lossy, channels
    return encode_webp(pixels), channels


def _is_harmless(before: Array, after: Array, tiles: bool) -> bool:
    texture = Texture(after, tiles=tiles)
    shown = slice(None) if texture.alpha is None else texture.alpha > 0
    errors = after[shown].astype(np.float32) - before[shown]
    close = not errors.size or float(np.square(errors).mean()) <= _MOST_LOSS**2
    return close and all(finding.ok for finding in measure_texture("", texture))


def _shrink_models(packed: Packed, accepted: Container[str]) -> None:
    manifest = packed.manifest
    # Our shaders find tangents for themselves.
    dropped = {"TANGENT", *["COLOR_0"] * (NO_VERTEX_COLOURS in accepted)}
    for model in (*manifest.models, *manifest.prototypes):
        stored = GlbReader.decode(packed.read(model.file))
        strip_stand_ins(stored)
        # A user's own document stays theirs, with its materials and images.
        glb = (
            GlbWriter.extending(stored)
            if model.supplied
            else shrunk(stored, dropped, MESHOPT in accepted)
        )
        packed.add({model.file: glb.encode()})
    for collider in manifest.colliders if MESHOPT in accepted else ():
        stored = GlbReader.decode(packed.read(collider.file))
        packed.add({collider.file: shrunk(stored, {"NORMAL"}, meshopt=True).encode()})


def _leave_out_fields(model: Model, manifest: Manifest) -> None:
    """The main GLB no longer repeats the prototypes."""
    for scatter in manifest.scatters:
        model.triangles -= scatter.levels[0].triangles
        model.vertices -= scatter.levels[0].vertices
