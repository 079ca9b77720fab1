"""A user's model file as one mesh, or as an asset."""

import logging
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from assetgen.asset import Asset, Material, Mesh, Part
from assetgen.formats.models.model import UserModel, as_names, levels_of, read_model
from assetgen.formats.models.scene import Placed
from assetgen.formats.models.wind import ModelWind, wind_for
from assetgen.meshes.edit import merge


def load_mesh(path: Path | str) -> Mesh:
    """Every triangle of a model file as one mesh, where its nodes place it.

    Lengths are metres, and +Y is up. Materials are left out.
    """
    return merge(*read_model(path, materials=False).shown.values()).replace(tints=None)


def load_model(
    path: Path | str,
    *,
    wind: bool = False,
    hanging: Iterable[str] | str = (),
    still: Iterable[str] | str = (),
    up: str | None = None,
    scale: float = 1.0,
) -> Asset:
    """A model file as an asset, with its materials and LODs, where its nodes place it.

    There is a part for each material of each node, named after the node. With `wind`, its plants
    are found and sway as after `windmap`, whose options the other arguments are.
    """
    model = read_model(path, up=up, scale=scale)
    for note in model.notes:
        logging.getLogger("assetgen").warning(note)
    found = wind_for(model, "surface", as_names(hanging), as_names(still), False) if wind else None
    return asset_of(model, found)


def asset_of(model: UserModel, found: ModelWind | None = None) -> Asset:
    """The model as `load_model` gives it. Its parts are in the order of `levels_of`."""
    materials = model.materials

    @cache
    def swaying(index: int) -> Material:
        assert found
        return materials[index].replace(wind=found.winds[index])

    def part(placed: Placed) -> Part:
        mesh, index, name = model.shown[placed], placed.primitive["material"], placed.title
        if not found or not found.attributes[placed]["weight"].any():
            return Part(mesh, materials[index], name)
        return Part(mesh.with_attributes(**found.attributes[placed]), swaying(index), name)

    parts, *lods = ([*map(part, level)] for level in levels_of(model.shown))
    return Asset(*parts, lods=lods)
