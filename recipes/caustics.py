from typing import Annotated

from assetgen import Asset, Bits, Random, Size, Texture, param, recipe, textures


@recipe
def caustics(
    rng: Random,
    size: Size = 1024,
    frequency: Annotated[int, param("Waves across the tile", 2, 24)] = 7,
    focus: Annotated[float, param("Depth: soft at 0.4, a net at 1, a tangle at 2", 0.2, 3)] = 1,
    blur: Annotated[float, param("Width of the filaments", 0, 1)] = 0.3,
    coverage: Annotated[float, param("Share of the tile that is lit; 0 leaves it be", 0, 1)] = 0,
    dispersion: Annotated[float, param("Rainbow fringes; above 0 the image is RGB", 0, 1)] = 0,
    bits: Bits = 8,
) -> Asset:
    """The tileable net of light that waves focus onto the bed."""

    def light(depth: float) -> Texture:
        field = textures.caustics(rng, size, frequency=frequency, focus=depth, blur=blur)
        field = textures.with_coverage(field, coverage, 1) if coverage else field
        return Texture(field, "caustics", tiles=True, bits=bits)

    if not dispersion:
        return Asset(light(focus))
    # Water bends blue more than red.
    colours = [light(focus * (1 + 0.12 * dispersion * step)) for step in (-1, 0, 1)]
    return Asset(textures.pack_channels(*colours, use="caustics"))
