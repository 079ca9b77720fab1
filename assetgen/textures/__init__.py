"""Images made with NumPy: tileable noise, painted strands and what cut-outs need."""

import typing

from assetgen.lazy import export_lazily

if typing.TYPE_CHECKING:
    from assetgen.textures.bark import BarkSpecies, bark
    from assetgen.textures.blades import BladeColours, blade_texture
    from assetgen.textures.bleed import bleed
    from assetgen.textures.caustics import caustics
    from assetgen.textures.channels import pack_channels
    from assetgen.textures.cut_out import cut_out, gradient
    from assetgen.textures.foam import foam
    from assetgen.textures.landscape import landscape
    from assetgen.textures.leaves import LeafSpecies, Season, leaves
    from assetgen.textures.masks import patches, with_coverage
    from assetgen.textures.noise import Basis, noise
    from assetgen.textures.normals import normal_map
    from assetgen.textures.paint import paint
    from assetgen.textures.petals import FlowerKind, cattail, petals
    from assetgen.textures.relief import heights_of, hills
    from assetgen.textures.resample import resample
    from assetgen.textures.surfaces import SurfaceKind, surface
    from assetgen.textures.waves import WaterPreset, water_maps

export_lazily(__name__)

__all__ = [
    "BarkSpecies",
    "Basis",
    "BladeColours",
    "FlowerKind",
    "LeafSpecies",
    "Season",
    "SurfaceKind",
    "WaterPreset",
    "bark",
    "blade_texture",
    "bleed",
    "cattail",
    "caustics",
    "cut_out",
    "foam",
    "gradient",
    "heights_of",
    "hills",
    "landscape",
    "leaves",
    "noise",
    "normal_map",
    "pack_channels",
    "paint",
    "patches",
    "petals",
    "resample",
    "surface",
    "water_maps",
    "with_coverage",
]
