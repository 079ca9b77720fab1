from typing import Annotated, Literal

import numpy as np

import assetgen as ag
from assetgen import geometry, param, textures


@ag.recipe
def water(
    rng: ag.Random,
    width: Annotated[float, param("Side of the tile", 0.5, 1000, "m")] = 16.0,
    segments: Annotated[int, param("Quads along each side, for the waves", 1, 1024)] = 48,
    preset: Annotated[textures.WaterPreset, param("Kind of ripples")] = "stylised",
    colour: Annotated[ag.Colour | None, param("Of deep and shallow alike", palette="water")] = None,
    calm: Annotated[bool, param("A dark, still lake or stream, in place of a bright sea")] = False,
    size: ag.Size = 512,
    normal_image: Annotated[ag.ImageFile, param("Your own tileable ripples, green up")] = "",
    foam_image: Annotated[ag.ImageFile, param("Your own tileable foam noise")] = "",
    caustics_image: Annotated[ag.ImageFile, param("Your own tileable caustics")] = "",
) -> ag.Asset:
    """A tile of stylised water with waves, foam and caustics."""
    if normal_image:
        ripples = ag.load_image(normal_image, "water_normal", tiles=True, name="normal")
    else:
        ripples, _ = textures.water_maps(rng.child("ripples"), size, preset, name="normal")

    def mask(use: Literal["foam", "caustics"], own: str) -> ag.Texture:
        if own:
            return ag.load_image(own, use, tiles=True, name=use)
        pattern = (textures.foam if use == "foam" else textures.caustics)(rng.child(use), size)
        return ag.Texture(pattern, use, tiles=True, name=use)

    maps = {"foam": mask("foam", foam_image), "caustics": mask("caustics", caustics_image)}
    tile = geometry.heightfield(np.zeros((segments + 1, segments + 1)), width, width)
    surface = ag.Water.of_colour(colour) if colour else ag.Water()
    surface = ag.Water.calm(colour or "#0c4450") if calm else surface
    return ag.Asset(ag.Part(tile, ag.Material(surface, normal_map=ripples, maps=maps)))
