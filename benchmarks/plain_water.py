"""A water normal map as one would write it with NumPy's FFT and Pillow: the peer of bench_water.

It does the same job as `water_normal`: a JONSWAP sea with choppy crests, saved as an 8-bit normal
map and a 16-bit height map. It takes the usual short cut of leaving the displaced points where they
were on the grid, so it does less work for its choppiness than we do.
"""

import numpy as np
from PIL import Image

GRAVITY = 9.81


def heights_and_normals(size, seed, metres, wind, fetch, shortest, strength, choppiness=0.8):
    kx = 2 * np.pi * np.fft.rfftfreq(size, metres / size)
    ky = 2 * np.pi * np.fft.fftfreq(size, metres / size)[:, None]
    k = np.hypot(kx, ky)
    k[0, 0] = 1e-3
    reduced = GRAVITY * fetch / wind**2
    frequency = np.sqrt(GRAVITY * k) / (22 * GRAVITY / wind * reduced ** (-1 / 3))
    peak = 3.3 ** np.exp(-0.5 * ((frequency - 1) / np.where(frequency < 1, 0.07, 0.09)) ** 2)
    power = 0.038 * reduced**-0.22 / k**4 * np.exp(-1.25 / frequency**4) * peak
    power *= (0.5 + (kx / k) ** 2) / (2 * np.pi) * np.exp(-((k * shortest / np.pi) ** 2))
    rng = np.random.default_rng(seed)
    waves = rng.standard_normal(k.shape) + 1j * rng.standard_normal(k.shape)
    waves *= np.sqrt(power / 2) * 2 * np.pi / metres * strength

    def field(spectrum):
        return np.fft.irfft2(spectrum, (size, size), norm="forward")

    dx = field(1j * kx * waves) / np.maximum(1 - choppiness * field(kx**2 / k * waves), 0.2)
    dy = field(1j * ky * waves) / np.maximum(1 - choppiness * field(ky**2 / k * waves), 0.2)
    normals = np.stack([-dx, dy, np.ones_like(dx)], axis=-1)
    return field(waves), normals / np.linalg.norm(normals, axis=-1, keepdims=True)


def build(folder, size, seed, sea, **png_options):
    height, normals = heights_and_normals(size, seed, *sea)
    folder.mkdir(parents=True, exist_ok=True)
    normals = (normals * 127.5 + 128).astype(np.uint8)
    Image.fromarray(normals).save(folder / "normal.png", **png_options)
    height = ((0.5 + 0.5 * height / np.abs(height).max()) * 65535).astype(np.uint16)
    Image.fromarray(height).save(folder / "height.png", **png_options)
