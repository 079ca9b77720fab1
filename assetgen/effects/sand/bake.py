"""The sand as it lies on the upright part, in a skin over the part's own textures."""

import numpy as np

from assetgen.asset import Part
from assetgen.bakes.cover_pattern import depth, let_in, patches
from assetgen.bakes.look import Look
from assetgen.bakes.skin import Spots, with_skin
from assetgen.core.arrays import Array, smoothstep
from assetgen.core.colours import linear
from assetgen.effects import Sand


def bake(part: Part, sand: Sand, look: Look) -> Look:
    def paint(spots: Spots) -> tuple[Array, Array]:
        pattern = patches(spots.position / sand.size + 67, spots.spacing / sand.size)
        edge = depth(sand, spots.normal, pattern) / sand.softness
        edge = np.minimum(edge, let_in(spots.exposure, pattern))
        share = 0.8 * smoothstep(0, 1, edge) + 0.2 * smoothstep(-1.5, 0.5, edge)
        return linear(sand.colour)[:3, None] * (1 + 0.1 * pattern), share

    return with_skin(look, part, paint, depth(sand, part.mesh.normals.T, 0.9) > -sand.softness)
