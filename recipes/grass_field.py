from typing import Annotated

import numpy as np

from assetgen import (
    Asset,
    AssetgenError,
    Colour,
    ImageFile,
    Material,
    MeshFile,
    Part,
    Plain,
    Random,
    Recipes,
    Scatter,
    geometry,
    ingredient,
    load_image,
    load_mesh,
    mix_of,
    param,
    recipe,
)


@recipe
def grass_field(
    rng: Random,
    plants: Annotated[Recipes, param("Recipes and weights, as in grass_strand:8,fern.py:1")] = (
        "grass_strand"
    ),
    count: Annotated[int, param("Exactly how many plants", 1, 20_000_000)] = 10_000,
    density: Annotated[float | None, param("In place of count", 0.0001, 100_000, "per m2")] = None,
    width: Annotated[float, param("Side of flat ground or a terrain", 1, 10_000, "m")] = 8,
    ground: Annotated[Recipes, param("flat, or a recipe such as terrain")] = "flat",
    mesh: Annotated[MeshFile, param("Your own ground, in place of that")] = "",
    mask: Annotated[ImageFile, param("Density seen from above: white is full, black bare")] = "",
    min_slope: Annotated[float, param("Nothing grows on flatter ground", 0, 180, "degrees")] = 0,
    max_slope: Annotated[float, param("Nothing grows on steeper ground", 0, 180, "degrees")] = 50,
    min_height: Annotated[float | None, param("Nothing grows lower", -1e5, 1e5, "m")] = None,
    max_height: Annotated[float | None, param("Nothing grows higher", -1e5, 1e5, "m")] = None,
    scale: Annotated[float, param("Typical size, over the plant's own", 0.01, 100)] = 1.0,
    scale_variation: Annotated[float, param("How far sizes differ from that", 0, 0.95)] = 0.5,
    tilt: Annotated[float, param("The furthest that a plant leans", 0, 90, "degrees")] = 26,
    align: Annotated[float, param("0 grows straight up, 1 square to the ground", 0, 1)] = 0.0,
    tint_variation: Annotated[float, param("How far plants differ in colour", 0, 1)] = 0.7,
    clumping: Annotated[float, param("Size, lean and tint shared within a clump", 0, 1)] = 0.7,
    clump_size: Annotated[float, param("Width of a clump", 0.05, 100, "m")] = 0.7,
    ground_colour: Annotated[
        Colour, param("Colour of the ground and of the roots", palette="turf")
    ] = "#476b20",
    merge: Annotated[bool, param("Plain meshes in place of instances, for a small patch")] = False,
) -> Asset:
    """A meadow of any plants, on flat ground, a terrain or your own mesh."""
    if merge and not density and count > 1_000_000:
        raise AssetgenError("merge takes a count of up to 1,000,000. Turn it off for more.")
    mix = mix_of(plants)
    if mesh or ground == "flat":
        shape = load_mesh(mesh) if mesh else geometry.heightfield(np.zeros((2, 2)), width, width)
        flat = Part(shape, Material(Plain(tint=ground_colour, roughness=1)), "ground")
        land = Asset(flat, collider=geometry.collider_of(flat))
    else:
        source = ingredient(ground)
        fitted = {"width": width, "height": 0.2 * width, "grass_colour": ground_colour}
        land = source.make(rng, fitted if source.name == "terrain" else {})
    soil = [part for part in land.parts if part.name == "ground"] or land.parts
    masks = [texture for texture in land.loose_textures if texture.name == "grass"]

    placed = geometry.scatter_mix(
        rng.child("scatter"),
        geometry.merge(*(geometry.transform(p.mesh, geometry.poses(at=p.at)) for p in soil)),
        [plant.weight for plant in mix],
        count=None if density else count,
        density=density,
        masks=[*masks, load_image(mask, "mask")] if mask else masks,
        slopes=(min_slope, max_slope),
        heights=(min_height, max_height),
        variety=geometry.Variety(
            scale, scale_variation, tilt, tint_variation, clumping, clump_size, align
        ),
    )
    scatters = []
    for plant, instances in zip(mix, placed, strict=True):
        model = plant.make(rng.child(plant.name), {"foliage.root_colour": ground_colour})
        scatters.append(Scatter.of(model, instances, plant.name))
    field = Asset(*land.parts, *scatters, collider=land.collider or geometry.collider_of(*soil))
    return geometry.merge_scatters(field) if merge else field
