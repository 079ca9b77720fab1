from typing import Annotated

import assetgen as ag


@ag.recipe
def my_recipe(
    rng: ag.Random,
    height: Annotated[float, ag.param("Height of the tallest blade", 0.05, 3, "m")] = 0.5,
    blades: Annotated[int, ag.param("Number of blades", 1, 2000)] = 60,
    tip: Annotated[ag.Colour, ag.param("Colour at the tips")] = "#b2d455",
) -> ag.Asset:
    """A round clump of real blades."""
    heading = rng.stream("heading").uniform(0, 360, blades)
    spread = rng.stream("spread").uniform(0, 1, blades)
    strands = ag.geometry.strands(
        height=height * (1 - 0.55 * spread),
        width=height * 0.04,
        heading=heading,
        tilt=25 * spread,
        bend=rng.stream("bend").uniform(15, 80, blades),
        root=rng.stream("root").normal(0, height * 0.08, (blades, 3)) * (1, 0, 1),
    )
    texture = ag.textures.blade_texture(rng, ag.textures.BladeColours(tip=tip))
    material = ag.Material(ag.Foliage(), texture, ag.Wind())
    return ag.Asset(ag.Part(ag.geometry.blades(strands), material))
