"""Water without the scene's depth: one see-through colour, with the ripples at their true size."""

import numpy as np

from assetgen.asset import Part
from assetgen.bakes.look import Look
from assetgen.core import colours
from assetgen.core.arrays import mix
from assetgen.effects import Water

_TYPICAL_FADE = 0.7


def bake(part: Part, water: Water, look: Look) -> Look:
    shallow, deep = colours.linear(water.shallow_colour), colours.linear(water.deep_colour)
    colour = mix(shallow, deep, _TYPICAL_FADE)
    metres, spanned = np.ptp(part.mesh.positions[:, ::2], axis=0), np.ptp(part.mesh.uvs, axis=0)
    mapped = bool(spanned.all() and metres.all())
    across, down = (metres / spanned / water.refraction_scale).tolist() if mapped else (1.0, 1.0)
    return Look(
        tuple(colour.clip(0, 1).tolist()),
        normal_map=part.material.normal_map if mapped else None,
        roughness=1 - water.smoothness,
        alpha="BLEND",
        uv_scale=(across, down),
    )
