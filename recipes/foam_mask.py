from typing import Annotated

from assetgen import Asset, Bits, Random, Size, Texture, param, recipe, textures


@recipe
def foam_mask(
    rng: Random,
    size: Size = 1024,
    coverage: Annotated[float, param("Share of the tile under foam", 0, 1)] = 0.5,
    softness: Annotated[float, param("A hard cut-out at 0, a ramp to threshold at 1", 0, 1)] = 1,
    frequency: Annotated[int, param("Largest holes across the tile", 2, 32)] = 6,
    bubbles: Annotated[float, param("Share of the gaps that hold smaller bubbles", 0, 1)] = 0.7,
    clumping: Annotated[float, param("Gathers the foam into rafts", 0, 1)] = 0.4,
    swirl: Annotated[float, param("Stretches and bends the bubbles", 0, 1)] = 0.4,
    bits: Bits = 8,
) -> Asset:
    """Tileable foam, which thins into lace under a rising threshold."""
    field = textures.foam(
        rng, size, frequency=frequency, bubbles=bubbles, clumping=clumping, swirl=swirl
    )
    mask = textures.with_coverage(field, coverage, softness)
    return Asset(Texture(mask, "foam", tiles=True, bits=bits))
