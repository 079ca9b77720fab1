"""Images made with NumPy: tileable noise, painted strands and what cut-outs need."""

from assetgen.textures.blades import BladeColours, blade_texture
from assetgen.textures.bleed import bleed
from assetgen.textures.caustics import caustics
from assetgen.textures.foam import foam
from assetgen.textures.masks import patches, with_coverage
from assetgen.textures.noise import Basis, noise
from assetgen.textures.normals import normal_map
from assetgen.textures.paint import paint
from assetgen.textures.surfaces import SurfaceKind, surface
from assetgen.textures.waves import WaterPreset, water_maps

__all__ = [
    "Basis",
    "BladeColours",
    "SurfaceKind",
    "WaterPreset",
    "blade_texture",
    "bleed",
    "caustics",
    "foam",
    "noise",
    "normal_map",
    "paint",
    "patches",
    "surface",
    "water_maps",
    "with_coverage",
]
