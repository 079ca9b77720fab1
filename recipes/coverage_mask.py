from typing import Annotated

from assetgen import Asset, Bits, Random, Size, Texture, param, recipe, textures


@recipe
def coverage_mask(
    rng: Random,
    size: Size = 1024,
    coverage: Annotated[float, param("Share of the tile that is covered", 0, 1)] = 0.5,
    softness: Annotated[float, param("A hard cut-out at 0, a ramp to threshold at 1", 0, 1)] = 0.5,
    frequency: Annotated[int, param("Largest patches across the tile", 1, 32)] = 6,
    roughness: Annotated[float, param("Smooth outlines at 0, speckle at 1", 0, 1)] = 0.6,
    swirl: Annotated[float, param("Draws patches out into drifts", 0, 1)] = 0.3,
    bits: Bits = 8,
) -> Asset:
    """Tileable patches that break up moss, snow or sand."""
    field = textures.patches(rng, size, frequency=frequency, roughness=roughness, swirl=swirl)
    mask = textures.with_coverage(field, coverage, softness)
    return Asset(Texture(mask, "coverage", tiles=True, bits=bits))
