"""Images made with NumPy: tileable noise, painted strands and what cut-outs need."""

from assetgen.textures.blades import BladeColours, blade_texture
from assetgen.textures.bleed import bleed
from assetgen.textures.noise import Basis, noise
from assetgen.textures.paint import paint

__all__ = ["Basis", "BladeColours", "blade_texture", "bleed", "noise", "paint"]
