"""Five octaves of tileable Perlin noise, beside pyfastnoiselite, which does not tile."""

from functools import partial

import numpy as np
from pyfastnoiselite.pyfastnoiselite import FastNoiseLite, FractalType, NoiseType

from assetgen import Random, textures
from benchmarks.timing import compare


def ours(size, frequency, seed):
    return textures.noise(Random(seed), size, "perlin", frequency=frequency, octaves=5)


def peer(coordinates, size, frequency, seed):
    noise = FastNoiseLite(seed)
    noise.noise_type = NoiseType.NoiseType_Perlin
    noise.fractal_type = FractalType.FractalType_FBm
    noise.fractal_octaves = 5
    noise.frequency = frequency / size
    return noise.gen_from_coords(coordinates).reshape(size, size)


def run():
    for size, frequency in ((2048, 4), (2048, 32), (256, 4)):
        # Made outside the peer's time.
        coordinates = np.indices((size, size), np.float32)[::-1].reshape(2, -1).copy()
        compare(
            f"{size}x{size}, {frequency} cells across",
            partial(ours, size, frequency),
            partial(peer, coordinates, size, frequency),
            "pyfastnoiselite",
            target=20 if (size, frequency) == (2048, 4) else None,
        )
