"""A material as a viewer without our shaders draws it."""

from dataclasses import dataclass
from typing import Literal, Self

from assetgen.asset import Mesh, Texture
from assetgen.core import colours
from assetgen.core.arrays import Array
from assetgen.core.copying import Replaceable


@dataclass(frozen=True, eq=False)
class Look(Replaceable):
    """A material as a plain glTF viewer draws it, which an effect's bake returns.

    Textures that the asset does not have already need a name, such as `baked`.
    """

    colour: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)
    """Linear RGBA, multiplying the texture."""
    texture: Texture | None = None
    normal_map: Texture | None = None
    roughness: float = 1.0
    alpha: Literal["OPAQUE", "MASK", "BLEND"] = "OPAQUE"
    alpha_clip: float = 0.5
    double_sided: bool = False
    unlit: bool = False
    uv_scale: tuple[float, float] = (1.0, 1.0)
    uv_offset: tuple[float, float] = (0.0, 0.0)
    vertex_colours: Array | None = None
    """(n, 3) linear, for a mesh whose UVs cannot hold a bake."""
    mesh: Mesh | None = None
    """Stored in place of the part's mesh: the same triangles, with the UVs that the look needs."""
    skins: tuple["Look", ...] = ()
    """Drawn over it in plain viewers alone, each on its own `mesh`. Colours may have alpha."""
    skin_size: int = 0
    """The longest side that a skin's image may have. At 0, nothing will draw skins."""

    def tinted(self, colour: str) -> Self:
        """A copy whose colour is multiplied by an sRGB hex colour."""
        rgb = colours.linear(colour)[:3].clip(0, 1) * self.colour[:3]
        return self.replace(colour=(*rgb.tolist(), self.colour[3]))
