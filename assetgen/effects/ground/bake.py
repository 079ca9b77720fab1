"""Ground for plain viewers: the material's own texture, or else the layers painted on."""

from functools import cache

import numpy as np

from assetgen.asset import Part
from assetgen.bakes.look import Look
from assetgen.bakes.sampler import Sampler
from assetgen.bakes.skin import Spots, with_skin
from assetgen.core import colours
from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.effects import Ground
from assetgen.effects.ground.effect import LAYERS

# Samples this far apart, in metres, see only each layer's average.
_FAR_APART = 1e4


def bake(part: Part, ground: Ground, look: Look) -> Look:
    if ground.foot:
        return look
    mesh, paint = part.mesh, _Painter(part, ground)
    if part.material.surface is not ground:
        # What lies under it is the user's, and stays as it is.
        skinned = with_skin(look, part, paint, np.ones(len(mesh.positions), bool), ground.roughness)
        added = (each.replace(alpha="OPAQUE") for each in skinned.skins[len(look.skins) :])
        return look.replace(skins=(*look.skins, *added))
    look = look.replace(roughness=ground.roughness)
    if look.texture:
        return look
    if mesh.tints is not None:
        # The vertex colours are taken, and the shader needs them as they are.
        base = paint.layer("base", _FAR_APART, np.zeros((2, 1), np.float32))[:, 0]
        return look.replace(colour=(*base.tolist(), 1.0))
    places = (mesh.positions + part.at).T
    spots = Spots(places, mesh.normals.T, mesh.uvs.T, np.ones(1), _FAR_APART)
    return look.replace(vertex_colours=paint(spots)[0].T)


class _Painter:
    """The shader's rules, without its noise."""

    def __init__(self, part: Part, ground: Ground) -> None:
        self._ground, self._maps = ground, part.material.maps
        self._sampler = cache(Sampler)
        sizes = ground.base_size, ground.shore_size, *ground.splat_sizes[::-1], ground.cliff_size
        self._sizes = dict(zip(LAYERS, sizes, strict=True))

    def layer(self, name: str, spacing: float, plane: Array) -> Array:
        seen, size = np.array(Ground.slots[name].empty)[:, None], self._sizes[name]
        if name in self._maps:
            seen = self._sampler(self._maps[name], spacing / size)(plane / size)
        return seen * colours.linear(self._ground.tint)[:3, None] if name == "base" else seen

    def __call__(self, spots: Spots) -> tuple[Array, Array]:
        at, normal, uv, _, spacing = spots
        ground = self._ground
        corner, extent = np.reshape(ground.splat_box, (2, 2, 1))
        splat = np.zeros_like(at)
        if "splat" in self._maps:
            where = (at[::2] - corner) / extent if (extent > 0).all() else uv
            splat = self._sampler(self._maps["splat"], 0)(where)
        slope = np.degrees(np.arccos(normal[1].clip(-1, 1)))
        weights = {
            "shore": smoothstep(0.5, -0.5, (at[1] - ground.shore_height) / ground.shore_fade),
            **dict(zip(("red", "green", "blue"), smoothstep(0.3, 0.7, splat), strict=True)),
            "cliff": smoothstep(-4, 4, slope - ground.cliff_slope) * (1 - splat[0]),
        }
        facing = np.abs(normal).argmax(axis=0)
        plane = np.array(
            [np.choose(facing, (-at[2], at[0], at[0])), np.where(facing == 1, at[2], -at[1])]
        )
        colour = self.layer("base", spacing, plane)
        for name in LAYERS[1:]:
            if weights[name].any():
                colour = mix(colour, self.layer(name, spacing, plane), weights[name])
        return np.broadcast_to(colour, at.shape).clip(0, 1), np.ones(at.shape[1])
