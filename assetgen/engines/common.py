"""A packed bundle's materials and scene, as the values of uniforms."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np

from assetgen.asset import Sway
from assetgen.bundle.manifest import Manifest, Model, TextureEntry
from assetgen.bundle.pack import Packed
from assetgen.effects import SURFACES, Effect, Wind
from assetgen.effects.uniforms import uniforms_of
from assetgen.formats.contents import pieces_of
from assetgen.formats.gltf.glb import GlbReader


@dataclass(frozen=True)
class TunedMaterial:
    key: str
    names: list[str]
    """What the GLBs call it."""
    surface: Effect
    wind: Wind | None
    windmap_set: int
    values: dict[str, Any]
    """By uniform. Colours are linear RGBA."""
    textures: dict[str, TextureEntry]
    """By sampler. One that is absent reads its `empty` colour. A normal map may be green-down."""
    double_sided: bool
    """False where back faces are copied, which are drawn with culling."""


def models_of(manifest: Manifest) -> list[Model]:
    """The main one, its LODs, then every level of every prototype."""
    return [*manifest.models, *(level for each in manifest.scatters for level in each.levels)]


def glb_of(packed: Packed, model: Model) -> GlbReader:
    """Holds the whole file in memory. For the JSON alone, use `document_of`."""
    return GlbReader.decode(packed.read(model.file))


def document_of(packed: Packed, model: Model) -> dict[str, Any]:
    head = b""
    for piece in pieces_of(packed.files[model.file]):
        head += piece
        if len(head) >= (end := 20 + int.from_bytes(head[12:16], "little")):
            break
    return msgspec.json.decode(head[20:end], type=dict[str, Any])


def materials_of(packed: Packed) -> dict[str, TunedMaterial]:
    """By key. `Model.materials` gives the key of each name in one GLB."""
    found: dict[str, TunedMaterial] = {}
    for model in models_of(packed.manifest):
        for entry in document_of(packed, model)["materials"]:
            key = model.materials[entry["name"]]
            if key not in found:
                found[key] = _tuned(key, entry, model, packed.manifest)
            if entry["name"] not in found[key].names:
                found[key].names.append(entry["name"])
    return found


def scene_values(manifest: Manifest) -> dict[str, Any]:
    """The scene-wide uniforms that the bundle was tuned with; none if nothing feels wind."""
    groups = filter(None, (manifest.wind, manifest.push))
    return {name: value for group in groups for name, value in uniforms_of(group).items()}


def sway_margin(model: Model) -> float:
    """How far, along any axis, wind and waves can take the model past its bounds at rest."""
    return float(np.abs(np.subtract(model.bounds, model.rest_bounds)).max())


def is_layered(attributes: Container[str], windmap_set: int) -> bool:
    """Whether a primitive has the UV sets of layered wind."""
    return f"TEXCOORD_{windmap_set + Sway.LAYERED_UV_SETS - 1}" in attributes


def _tuned(key: str, entry: dict[str, Any], model: Model, manifest: Manifest) -> TunedMaterial:
    extras = entry["extras"]["assetgen"]
    kind = next(kind for kind in SURFACES if kind.group in extras)
    surface = msgspec.convert(extras[kind.group], kind)
    wind = msgspec.convert(extras.get("wind"), Wind | None)
    values = uniforms_of(surface) | (uniforms_of(wind) if wind else {})
    if "alpha_gain" in extras:
        values["u_alpha_gain"] = tuple(extras["alpha_gain"])
    titles = {f"u_{slot}": extras[slot] for slot in ("texture", "normal_map") if slot in extras}
    titles |= {f"u_{kind.group}_{slot}": title for slot, title in extras.get("maps", {}).items()}
    textures = {name: manifest.textures[title] for name, title in titles.items()}
    return TunedMaterial(
        key, [], surface, wind, model.windmap_set, values, textures, entry.get("doubleSided", False)
    )
