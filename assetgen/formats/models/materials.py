"""The nearest that our shaders come to a user's glTF materials."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np

from assetgen.asset import Material, Texture, Use
from assetgen.core.arrays import Array
from assetgen.core.colours import to_srgb
from assetgen.effects import Effect, Foliage, Plain
from assetgen.formats.gltf.glb import GlbReader
from assetgen.formats.images import load_image
from assetgen.images.filters.bleed import bleed

_CLAMP = 33071


def name_materials(document: dict[str, Any], primitives: Iterable[dict[str, Any]]) -> None:
    """Engines find a material by its name, so each primitive needs one with a name of its own."""
    entries = document.setdefault("materials", [])
    if bare := [each for each in primitives if "material" not in each]:
        for primitive in bare:
            primitive["material"] = len(entries)
        entries.append({"pbrMetallicRoughness": {"metallicFactor": 0.0}})
    taken, seen = {entry.get("name") for entry in entries}, set()
    for number, entry in enumerate(entries):
        if not (name := entry.get("name")) or name in seen or not isinstance(name, str):
            name = f"{name or 'material'}_{number}"
            while name in taken:
                name += "_"
            entry["name"] = name
        seen.add(name)


def uv_sets_read(entry: object) -> Iterator[int]:
    """By any texture of a material, those of extensions included."""
    if isinstance(entry, dict):
        if "texCoord" in entry:
            yield entry["texCoord"]
        for key in entry.keys() - {"extras"}:
            yield from uv_sets_read(entry[key])


def base_colour(material: dict[str, Any]) -> tuple[list[float], dict[str, Any]]:
    """Its linear factor, and the reference to its texture, which may be empty."""
    if older := material.get("extensions", {}).get("KHR_materials_pbrSpecularGlossiness"):
        return older.get("diffuseFactor", [1, 1, 1])[:3], older.get("diffuseTexture", {})
    base = material.get("pbrMetallicRoughness", {})
    return base.get("baseColorFactor", [1, 1, 1])[:3], base.get("baseColorTexture", {})


def bled(pixels: Array) -> Array:
    """With a nearby colour under each clear pixel, or distant leaves would darken."""
    if pixels.shape[2] < 4 or pixels[..., 3].all():
        return pixels
    if pixels.dtype == np.uint8:
        return bleed(pixels)
    filled = bleed((pixels >> 8).astype(np.uint8)).astype(np.uint16) * 257
    return np.where(pixels[..., 3:] > 0, pixels, filled)


def live_materials(glb: GlbReader) -> list[Material]:
    document = glb.document

    @cache
    def decoded(source: int, use: Use, tiles: bool, cut_out: bool) -> Texture:
        image = document["images"][source]
        data = bytes(glb.view(image["bufferView"]))
        pixels = load_image(image.get("name") or f"number {source}", data=data).pixels
        return Texture(
            bled(pixels) if cut_out else pixels[..., :3], use, tiles=tiles, imported=True
        )

    def texture(reference: dict[str, Any] | None, use: Use, cut_out: bool) -> Texture | None:
        entry = document["textures"][reference["index"]] if reference else {}
        source = entry.get("extensions", {}).get("EXT_texture_webp", entry).get("source")
        sampler = document["samplers"][entry["sampler"]] if "sampler" in entry else {}
        tiles = not sampler.get("wrapS") == sampler.get("wrapT") == _CLAMP
        return None if source is None else decoded(source, use, tiles, cut_out)

    def material(entry: dict[str, Any]) -> Material:
        base = entry.get("pbrMetallicRoughness", {})
        colour, reference = base_colour(entry)
        factor = np.array(colour, float).clip(0, 1)
        tint = "#" + bytes(round(255 * channel) for channel in to_srgb(factor).tolist()).hex()
        cut_out = entry.get("alphaMode", "OPAQUE") != "OPAQUE"
        surface: Effect = Plain(tint=tint, roughness=float(base.get("roughnessFactor", 1)))
        # Only foliage is drawn from both sides.
        if cut_out or entry.get("doubleSided"):
            clip = min(max(entry.get("alphaCutoff", 0.5), 0.01), 0.99)
            surface = Foliage(tint=tint, alpha_clip=clip, root_blend=0.0)
            if not cut_out:
                surface = Foliage(tint=tint, root_blend=0.0, translucency=0.1)
        return Material(
            surface,
            texture(reference, "colour", cut_out),
            normal_map=texture(entry.get("normalTexture"), "normal", False),
        )

    return [material(entry) for entry in document["materials"]]
