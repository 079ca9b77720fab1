import numpy as np

import assetgen as ag


@ag.recipe
def my_effect(rng: ag.Random) -> ag.Asset:
    """A stone ball that wears the effect in effects/my_effect."""
    sheet = ag.geometry.heightfield(np.zeros((65, 65)), 1, 1)
    turn, drop = (sheet.uvs * (2 * np.pi, 0.998 * np.pi) + (0, 0.001 * np.pi)).T
    outward = np.c_[-np.sin(turn) * np.sin(drop), np.cos(drop), -np.cos(turn) * np.sin(drop)]
    ball = ag.Mesh(0.5 * outward + (0, 0.55, 0), sheet.triangles, outward, sheet.uvs * (3, 1.5))
    stone, bumps = ag.textures.surface(rng, "rock", 256)
    # It can also lie over another surface, as in Material(ag.Foliage(), layers=[effect]).
    effect = ag.load_effect("my_effect")()
    return ag.Asset(ag.Part(ball, ag.Material(effect, stone, normal_map=bumps)))
