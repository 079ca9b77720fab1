from typing import Annotated

from assetgen import Asset, Bits, Random, Size, Texture, param, recipe, textures


@recipe
def wind_noise(
    rng: Random,
    size: Size = 512,
    basis: Annotated[textures.Basis, param("Kind of noise")] = "opensimplex",
    frequency: Annotated[int, param("Noise cells across the wind, in the first octave", 1, 32)] = 5,
    octaves: Annotated[int, param("Layers, each twice as fine as the last", 1, 8)] = 3,
    roughness: Annotated[float, param("Each octave's strength beside the last", 0, 1)] = 0.4,
    stretch: Annotated[float, param("Length of gusts along the wind, over width", 0.25, 8)] = 1.25,
    bits: Bits = 8,
) -> Asset:
    """A tileable map of gusts, which scrolls along U."""
    gusts = textures.noise(
        rng, size, basis, frequency=frequency, octaves=octaves, roughness=roughness, stretch=stretch
    )
    return Asset(Texture(gusts, "wind", tiles=True, bits=bits))
