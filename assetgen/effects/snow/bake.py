"""The snow as it lies on the upright part, in a skin over the part's own textures."""

from assetgen.asset import Part
from assetgen.bakes.cover_pattern import depth, detail, patches
from assetgen.bakes.look import Look
from assetgen.bakes.skin import with_skin
from assetgen.core.arrays import Array, smoothstep
from assetgen.core.colours import linear
from assetgen.effects import Snow

_ROUGHNESS = 0.8


def bake(part: Part, snow: Snow, look: Look) -> Look:
    if snow.cap:
        return look.tinted(snow.colour).replace(roughness=_ROUGHNESS)

    def paint(position: Array, normal: Array, uv: Array, spacing: float) -> tuple[Array, Array]:
        at, pixel = position / snow.size + 31, spacing / snow.size
        edge = depth(snow, normal, patches(at, pixel)) + 0.04 * detail(at, 23, pixel)
        return linear(snow.colour)[:3, None], smoothstep(0, snow.softness, edge)

    reached = depth(snow, part.mesh.normals.T, 0.9) > 0
    return with_skin(look, part, paint, reached, roughness=_ROUGHNESS)
