"""Plain data: what a recipe returns, a bundle stores and the preview draws."""

from assetgen.asset.asset import Asset, Part, Scatter
from assetgen.asset.instances import Instances
from assetgen.asset.light import Light
from assetgen.asset.material import Material
from assetgen.asset.mesh import Mesh, Sway
from assetgen.asset.random import Random
from assetgen.asset.shot import Shot
from assetgen.asset.strands import Strands
from assetgen.asset.texture import Texture, Use

__all__ = [
    "Asset",
    "Instances",
    "Light",
    "Material",
    "Mesh",
    "Part",
    "Random",
    "Scatter",
    "Shot",
    "Strands",
    "Sway",
    "Texture",
    "Use",
]
