"""The material's own texture if it has one, and otherwise the layers' colours in the vertices."""

import numpy as np

from assetgen.asset import Part
from assetgen.bakes.look import Look
from assetgen.bakes.sampler import Sampler
from assetgen.core import colours
from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.effects.ground.effect import LAYERS, Ground


def bake(part: Part, ground: Ground, look: Look) -> Look:
    if ground.foot:
        return look
    look = look.replace(roughness=ground.roughness)
    if look.texture:
        return look
    mesh, maps = part.mesh, part.material.maps

    def average(layer: str) -> Array:
        if layer not in maps:
            return np.array(Ground.slots[layer].empty)
        return Sampler(maps[layer], 1)(np.zeros((2, 1), np.float32))[:, 0]

    base = (average("base") * colours.linear(ground.tint)[:3]).clip(0, 1)
    if mesh.tints is not None:
        # The vertex colours are taken, and the shader needs them as they are.
        return look.replace(colour=(*base.tolist(), 1.0))
    corner, extent = np.reshape(ground.splat_box, (2, 2))
    places = mesh.positions + np.array(part.at) * (extent > 0).all()
    uvs = (places[:, ::2] - corner) / extent if (extent > 0).all() else mesh.uvs
    splat = Sampler(maps["splat"], 0)(uvs.T) if "splat" in maps else np.zeros((3, len(uvs)))
    slope = np.degrees(np.arccos(mesh.normals[:, 1].clip(-1, 1)))
    weights = {
        "shore": smoothstep(0.5, -0.5, (places[:, 1] - ground.shore_height) / ground.shore_fade),
        **dict(zip(("red", "green", "blue"), smoothstep(0.3, 0.7, splat), strict=True)),
        "cliff": smoothstep(-4, 4, slope - ground.cliff_slope) * (1 - splat[0]),
    }
    for layer in LAYERS[1:]:
        base = mix(base, average(layer), weights[layer][:, None])
    return look.replace(vertex_colours=base)
