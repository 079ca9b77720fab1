from typing import Annotated, Any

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
    Style,
    geometry,
    ingredient,
    load_image,
    load_model,
    mix_of,
    param,
    recipe,
    styled,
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
    on: Annotated[str, param("Its materials or nodes to plant, with commas; * is all")] = "",
    avoid: Annotated[str, param("Those to leave bare")] = "",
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
    style: Style = "stylised",
) -> Asset:
    """A meadow of any plants, on flat ground, a terrain or your own mesh."""
    if merge and not density:
        _require_few(count)
    turf = Material(Plain(tint=ground_colour, roughness=1))
    if mesh:
        land = load_model(mesh)
        if not any(map(_has_look, land.parts)):
            land = land.with_materials(lambda material: turf.replace(name=material.name))
    elif ground == "flat":
        land = Asset(Part(geometry.heightfield(np.zeros((2, 2)), width, width), turf, "ground"))
        land = styled(land, style)
    else:
        source = ingredient(ground)
        fitted = {"width": width, "height": 0.2 * width, "grass_colour": ground_colour}
        land = source.make(rng, {"style": style} | (fitted if source.name == "terrain" else {}))
        if not any(part.name.startswith("ground") for part in land.parts):
            on = on or "*"
    layer = geometry.Layer(
        name="scatter",
        plants=plants,
        count=None if density else count,
        density=density,
        local=False,
        slope=(min_slope, max_slope),
        min_height=min_height,
        max_height=max_height,
        scale=scale,
        scale_variation=scale_variation,
        tilt=tilt,
        align=align,
        tint_variation=tint_variation,
        clumping=clumping,
        clump_size=clump_size,
        masks=[load_image(mask, "mask")] if mask else [],
        chunk=4096,
    )
    layer = layer.replace(on=on or None, avoid=avoid or None)
    shared: dict[str, Any] = {"style": style, "foliage.root_colour": ground_colour}
    grown = geometry.plant(rng, land, [layer], **shared)
    named = (each.replace(name=kind.name) for each, kind in zip(grown, mix_of(plants), strict=True))
    collider = land.collider or geometry.collider_of(*land.parts)
    field = Asset(*land.parts, *named, collider=collider)
    if not merge:
        return field
    _require_few(sum(len(each.instances) for each in grown))
    return geometry.merge_scatters(field)


def _require_few(plants: int) -> None:
    if plants > 1_000_000:
        raise AssetgenError("merge takes a count of up to 1,000,000. Turn it off for more.")


def _has_look(part: Part) -> bool:
    """Whether the file gave it a texture, vertex colours or a colour other than a plain grey."""
    tint = getattr(part.material.surface, "tint", "#ffffff")
    grey = tint[1:3] == tint[3:5] == tint[5:7]
    return bool(part.material.textures) or part.mesh.tints is not None or not grey
