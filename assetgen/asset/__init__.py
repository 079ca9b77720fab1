"""Plain data: what a recipe returns, a bundle stores and the preview draws."""

from assetgen.asset.asset import Asset, Material, Part
from assetgen.asset.mesh import Mesh, Sway
from assetgen.asset.random import Random
from assetgen.asset.strands import Strands
from assetgen.asset.texture import Texture, Use

__all__ = ["Asset", "Material", "Mesh", "Part", "Random", "Strands", "Sway", "Texture", "Use"]
