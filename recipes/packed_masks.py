from typing import Annotated, Literal

import assetgen as ag
from assetgen import Asset, Bits, ImageFile, Random, Size, Texture, param, recipe, textures

Source = Literal["foam_mask", "caustics", "coverage_mask", "wind_noise", "none"]


@recipe
def packed_masks(
    rng: Random,
    size: Size = 1024,
    red: Annotated[Source, param("Recipe that fills red")] = "foam_mask",
    green: Annotated[Source, param("Recipe that fills green")] = "caustics",
    blue: Annotated[Source, param("Recipe that fills blue")] = "coverage_mask",
    alpha: Annotated[Source, param("Recipe that fills alpha; none writes RGB")] = "none",
    red_image: Annotated[ImageFile, param("A mask to put in red instead")] = "",
    green_image: Annotated[ImageFile, param("A mask to put in green instead")] = "",
    blue_image: Annotated[ImageFile, param("A mask to put in blue instead")] = "",
    alpha_image: Annotated[ImageFile, param("A mask to put in alpha instead")] = "",
    images_tile: Annotated[bool, param("Whether those images repeat, or clamp")] = True,
    bits: Bits = 8,
) -> Asset:
    """Up to four masks, ours or yours, in the channels of one image."""
    sources = (red, green, blue, alpha)
    files = (red_image, green_image, blue_image, alpha_image)
    # Read first, so that a bad file is reported before any long work.
    images = [ag.load_image(file, "mask", tiles=images_tile) if file else None for file in files]

    def made(channel: int, source: Source) -> Texture | None:
        if source == "none":
            return None
        # The same image as the recipe's own build with this seed, unless it is used twice.
        stream = rng.child(channel) if source in sources[:channel] else rng
        return ag.load_recipe(source)(stream, size=size, bits=bits).textures[0]

    masks = [image or made(channel, sources[channel]) for channel, image in enumerate(images)]
    return Asset(textures.pack_channels(*masks, size=size))
