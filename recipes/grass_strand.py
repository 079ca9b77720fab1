from typing import Annotated

from assetgen import (
    Asset,
    Colour,
    Foliage,
    Material,
    Part,
    Random,
    Style,
    TextureSeed,
    Wind,
    geometry,
    param,
    recipe,
    styled,
    textures,
)

# Root and tip.
_COLOURS = {
    "spring": ("#41792a", "#aadc58"),
    "summer": ("#3b6b26", "#b2d455"),
    "autumn": ("#66682a", "#dcbc5c"),
    "winter": ("#6f6a48", "#d6caa6"),
}


@recipe
def grass_strand(
    rng: Random,
    height: Annotated[float, param("Height of the blade", 0.01, 10, "m")] = 0.5,
    width: Annotated[float, param("Width at the widest point", 0.001, 1, "m")] = 0.035,
    bend: Annotated[float, param("Turn from root to tip", 0, 140, "degrees")] = 45,
    twist: Annotated[float, param("Twist from root to tip", -180, 180, "degrees")] = 35,
    segments: Annotated[int, param("Steps along the blade; 1 is a single triangle", 1, 64)] = 7,
    roundness: Annotated[float, param("How far normals lean towards the edges", 0, 1)] = 0.5,
    root_colour: Annotated[Colour | None, param("In place of the season's", palette="turf")] = None,
    tip_colour: Annotated[Colour | None, param("Likewise", palette="grass")] = None,
    variation: Annotated[float, param("How far the seed shifts the colours", 0, 1)] = 0.3,
    texture_seed: TextureSeed = None,
    style: Style = "stylised",
    season: Annotated[textures.Season, param("Green, gold or bleached")] = "summer",
) -> Asset:
    """One tapered, curved blade of grass."""
    if texture_seed is not None:
        # The colours no longer tell seeds apart, so the shape does.
        wider, more_bent, more_twisted = rng.stream("shape").uniform(-1, 1, 3)
        width *= 1 + 0.2 * wider
        bend = min(bend * (1 + 0.6 * more_bent), 140)
        twist *= 1.5 * more_twisted
    fine, *coarse = (
        geometry.strands(height=height, width=width, bend=bend, twist=twist, segments=steps)
        for steps in (segments, *(fewer for fewer in (3, 1) if fewer < segments))
    )
    blade = geometry.blades(fine, roundness)
    root, tip = _COLOURS[season]
    colours = textures.BladeColours(root_colour or root, tip_colour or tip, variation=variation)
    texture = textures.blade_texture(rng.textures(texture_seed), colours)
    material = Material(Foliage(), texture, Wind())
    lods = [Part(geometry.blades_like(each, blade, roundness), material) for each in coarse]
    return styled(Asset(Part(blade, material), lods=lods), style)
