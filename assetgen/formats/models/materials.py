"""The nearest that our shaders come to a user's glTF materials."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np

from assetgen.asset import Material, Texture, Use
from assetgen.core.arrays import Array
from assetgen.core.colours import hex_of_linear, to_linear, to_srgb
from assetgen.effects import Effect, Foliage, Plain
from assetgen.effects.pbr.effect import Pbr
from assetgen.formats.gltf.glb import GlbReader
from assetgen.formats.images import load_image
from assetgen.images.filters.bleed import bled

_CLAMP = 33071
_AS_IT_IS = Pbr().emissive_uv
# Materials with these are not lit by their metallic and roughness values.
_NOT_METALLIC = {"KHR_materials_pbrSpecularGlossiness", "KHR_materials_unlit"}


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
        colour, reference = base_colour(entry)
        tint, cut_out = hex_of_linear(colour), entry.get("alphaMode", "OPAQUE") != "OPAQUE"
        image = texture(reference, "colour", cut_out)
        clip = min(max(entry.get("alphaCutoff", 0.5), 0.01), 0.99)
        roughness = float(entry.get("pbrMetallicRoughness", {}).get("roughnessFactor", 1))
        pbr, maps = _pbr(entry, lambda reference, use: texture(reference, use, False))
        normal_map = texture(entry.get("normalTexture"), "normal", False)
        surface: Effect = Plain(tint=tint, roughness=roughness)
        if cut_out or entry.get("doubleSided"):
            # Leaves are lit without a normal map.
            if (normal_map and not cut_out) or _shines(pbr, maps, roughness, cut_out):
                holes = bool(image and image.alpha is not None)
                pbr = pbr.replace(two_sided=True, cut_out=holes, alpha_clip=clip)
            else:
                surface = Foliage(tint=tint, alpha_clip=clip, root_blend=0.0)
                if not cut_out:
                    surface = Foliage(tint=tint, root_blend=0.0, translucency=0.1)
                # Leaves are matt, so these would cost time and change nothing.
                pbr = pbr.replace(metallic=0.0, metallic_roughness_uv=_AS_IT_IS)
                maps.pop("metallic_roughness", None)
        layers = [pbr] if maps or pbr != Pbr() else []
        return Material(surface, image, normal_map=normal_map, maps=maps, layers=layers)

    return [material(entry) for entry in document["materials"]]


def _pbr(
    entry: dict[str, Any], load: Callable[[dict[str, Any], Use], Texture | None]
) -> tuple[Pbr, dict[str, Texture]]:
    """A material's metal, glow and occlusion, and their maps by slot."""
    extensions = entry.get("extensions", {})
    base = entry.get("pbrMetallicRoughness", {})
    if _NOT_METALLIC & extensions.keys():
        base = {"metallicFactor": 0}
    glow = np.array(entry.get("emissiveFactor", [0, 0, 0]), float).clip(0, 1)
    references = {
        "metallic_roughness": base.get("metallicRoughnessTexture"),
        "emissive": entry.get("emissiveTexture") if glow.any() else None,
        "occlusion": entry.get("occlusionTexture"),
    }
    controls: dict[str, Any] = {"metallic": min(max(float(base.get("metallicFactor", 1)), 0), 1)}
    maps = {}
    for slot, reference in references.items():
        if not reference or not (
            image := load(reference, "colour" if slot == "emissive" else "mask")
        ):
            continue
        if placing := _placing(reference, base_colour(entry)[1]):
            maps[slot], controls[f"{slot}_uv"] = image, placing
        elif slot != "occlusion":
            maps[slot] = _averaged(image)
    if "occlusion" in maps:
        controls["occlusion_strength"] = min(
            max(entry["occlusionTexture"].get("strength", 1), 0), 1
        )
    if peak := float(glow.max()):
        strength = extensions.get("KHR_materials_emissive_strength", {}).get("emissiveStrength", 1)
        controls |= {"glow": hex_of_linear(glow / peak), "glow_strength": min(peak * strength, 1e6)}
    return Pbr(**controls), maps


def _placing(reference: dict[str, Any], colour: dict[str, Any]) -> tuple[float, ...] | None:
    """The scale and offset from the colour map's UVs, which are the only ones that shaders have.

    None if the map reads another set, or is turned another way.
    """

    def read(each: dict[str, Any]) -> tuple[int, Array]:
        moved = each.get("extensions", {}).get("KHR_texture_transform", {})
        sine, cosine = np.sin(angle := moved.get("rotation", 0)), np.cos(angle)
        matrix = np.eye(3)
        matrix[:2, :2] = np.array([[cosine, sine], [-sine, cosine]]) * moved.get("scale", 1)
        matrix[:2, 2] = moved.get("offset", 0)
        return moved.get("texCoord", each.get("texCoord", 0)), matrix

    (own_set, own), (colour_set, given) = read(reference), read(colour)
    (x, xy, right), (yx, y, down), _ = (own @ np.linalg.pinv(given)).round(6).tolist()
    return (x, y, right, down) if own_set == colour_set and not xy and not yx else None


def _averaged(image: Texture) -> Texture:
    """One pixel, for a map that cannot be placed."""
    pixels = image.pixels[:: 1 + len(image.pixels) // 256] / image.peak
    if image.use == "colour":
        return image.replace(pixels=to_srgb(to_linear(pixels).mean(axis=(0, 1), keepdims=True)))
    return image.replace(pixels=pixels.mean(axis=(0, 1), keepdims=True))


def _shines(pbr: Pbr, maps: dict[str, Texture], roughness: float, cut_out: bool) -> bool:
    """Whether a two-sided material is a made thing, and no leaf.

    Exporters often leave a leaf's metallic factor at 0.4, or at 1 with a roughness of 1.
    """
    if not (image := maps.get("metallic_roughness")):
        return pbr.metallic > 0.5 and roughness < 1
    blue = image.pixels[..., -1 if image.pixels.shape[2] > 2 else 0]
    return not cut_out or pbr.metallic * float(blue.mean()) > 0.25 * image.peak
