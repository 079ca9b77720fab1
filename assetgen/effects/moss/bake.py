"""The moss as it lies on the upright part, in a skin over the part's own textures."""

from assetgen.asset import Part
from assetgen.bakes.cover_pattern import depth, detail, noise, patches
from assetgen.bakes.look import Look
from assetgen.bakes.skin import Spots, with_skin
from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.core.colours import linear
from assetgen.effects import Moss


def bake(part: Part, moss: Moss, look: Look) -> Look:
    dark, light = (linear(each)[:3, None] for each in (moss.colour, moss.tip_colour))

    def paint(spots: Spots) -> tuple[Array, Array]:
        at, pixel = spots.position / moss.size, spots.spacing / moss.size
        tufts = detail(at, 13, pixel) + detail(at, 37, pixel)
        edge = (depth(moss, spots.normal, patches(at, pixel)) + 0.1 * tufts) / moss.softness
        lush = 0.12 + 0.38 * smoothstep(0, 1.6, edge) + 0.3 * noise(at * 2.3 + 5) + 0.25 * tufts
        share = smoothstep(0, 0.7, edge)
        # A thin coat of the dark green stands for the stain round it.
        opacity = mix(0.35 * smoothstep(-0.9, 0.3, edge), 1, share)
        return mix(dark, light, lush.clip(0, 1) * share), opacity

    return with_skin(look, part, paint, depth(moss, part.mesh.normals.T, 0.9) > 0)
