"""The snow as it lies on the upright part, in a skin over the part's own textures."""

import numpy as np

from assetgen.asset import Part
from assetgen.bakes.cover_pattern import depth, detail, let_in, patches
from assetgen.bakes.look import Look
from assetgen.bakes.skin import Spots, with_skin
from assetgen.core.arrays import Array, smoothstep
from assetgen.core.colours import linear
from assetgen.effects import Snow

_ROUGHNESS = 0.8


def bake(part: Part, snow: Snow, look: Look) -> Look:
    if snow.cap:
        return look.tinted(snow.colour).replace(roughness=_ROUGHNESS)

    def paint(spots: Spots) -> tuple[Array, Array]:
        at, pixel = spots.position / snow.size + 31, spots.spacing / snow.size
        if snow.faceted:
            at, pixel = 0 * at, 0
        pattern, crumbs = patches(at, pixel), detail(at, 23, pixel)
        edge = (depth(snow, spots.normal, pattern) + 0.04 * crumbs) / snow.softness
        edge = np.minimum(edge, let_in(spots.exposure, pattern + 0.2 * crumbs))
        return linear(snow.colour)[:3, None], smoothstep(0, 1, edge)

    reached = depth(snow, part.mesh.normals.T, 0.9) > 0
    return with_skin(look, part, paint, reached, roughness=_ROUGHNESS)
