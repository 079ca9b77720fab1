"""A mesh's named attributes, handled by the rules in effects/attributes.py and never by name."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from assetgen.core.arrays import Array, length
from assetgen.core.errors import AssetgenError, unknown
from assetgen.effects.attributes import MESH_ATTRIBUTES

Attributes: TypeAlias = dict[str, Array]
Layout: TypeAlias = Mapping[str, Sequence[int]]
"""The channels of each attribute."""


@lru_cache(256)
def shape_of(name: str, rows: int) -> tuple[int, ...]:
    width = len(MESH_ATTRIBUTES[name].channels) or 3
    return (rows, width) if width > 1 else (rows,)


def checked(given: Mapping[str, ArrayLike | None], rows: int) -> Attributes:
    """As float32 in the table's order, without those that are None or yield to another."""
    for name in given.keys() - MESH_ATTRIBUTES.keys():
        raise unknown("attribute", str(name), MESH_ATTRIBUTES)
    attributes = {}
    for name in _compatible(tuple(name for name, values in given.items() if values is not None)):
        values, shape = np.ascontiguousarray(given[name], np.float32), shape_of(name, rows)
        if values.shape != shape:
            raise AssetgenError(f"{name} must have shape {shape}, not {values.shape}.")
        attributes[name] = values
    return attributes


@lru_cache(256)
def _compatible(given: tuple[str, ...]) -> list[str]:
    names = kept(given)
    if ("limb" in names) != ("rise" in names):
        raise AssetgenError("A layered mesh needs both limb and rise.")
    require_own_channels(names)
    return names


def kept(names: Iterable[str]) -> list[str]:
    present = set(names)
    return [
        name
        for name, attribute in MESH_ATTRIBUTES.items()
        if name in present and attribute.yields_to not in present
    ]


def require_own_channels(names: Iterable[str]) -> None:
    owners: dict[int, str] = {}
    for name, channels in layout_of(names).items():
        for channel in channels:
            if (other := owners.setdefault(channel, name)) != name:
                raise AssetgenError(
                    f"A mesh cannot have both {other!r} and {name!r}, which share a UV channel. "
                    f"Drop one, as with mesh.with_attributes({other}=None)."
                )


def completed(attributes: Attributes, names: Iterable[str], rows: int) -> Attributes:
    """Exactly these names, with defaults for those that it lacks."""
    return {
        name: attributes[name]
        if name in attributes
        else np.full(shape_of(name, rows), MESH_ATTRIBUTES[name].default, np.float32)
        for name in names
    }


def shared_names(each: Sequence[Attributes]) -> list[str]:
    """The attributes that several meshes have once they are drawn as one."""
    return [
        name
        for name in kept(name for attributes in each for name in attributes)
        if MESH_ATTRIBUTES[name].default is not None or all(name in one for one in each)
    ]


def transformed(attributes: Attributes, matrices: Array, inverse: bool = False) -> Attributes:
    """A copy for each (4, 4) matrix, one after another. `inverse` undoes the matrices."""
    linear = matrices.reshape(-1, 4, 4)[:, :3, :3].swapaxes(1, 2)
    taller = length(linear[:, 1])[:, None, None]
    factors = {"vector": linear, "heading": linear[:, ::2, ::2] / taller, "height": taller}
    moved = {}
    for name, values in attributes.items():
        table, factor = values.reshape(len(values), -1), factors.get(MESH_ATTRIBUTES[name].rule)
        if factor is None:
            table = table[None].repeat(len(linear), axis=0)
        else:
            table = table @ (np.linalg.pinv(factor) if inverse else factor)
        moved[name] = table.reshape(-1, *values.shape[1:])
    return moved


def layout_of(names: Iterable[str]) -> dict[str, tuple[int, ...]]:
    return {name: channels for name in names if (channels := MESH_ATTRIBUTES[name].channels)}


def set_count(layout: Layout) -> int:
    """How many UV sets it takes, since they cannot skip a number."""
    return max((max(channels) // 2 + 1 for channels in layout.values()), default=0)


def to_channels(attributes: Attributes, rows: int, layout: Layout | None = None) -> Array:
    """(rows, 2 * sets): the UV sets from the windmap's on, side by side."""
    layout = layout or layout_of(attributes)
    table = np.zeros((rows, 2 * set_count(layout)), np.float32)
    for name, channels in layout.items():
        for channel, values in zip(channels, attributes[name].reshape(rows, -1).T, strict=True):
            table[:, channel] = values
    # Importers that flip V then find the weight in both.
    table[:, 1:2] = 1 - table[:, :1]
    return table


def from_channels(table: Array, layout: Layout) -> Attributes:
    return {
        name: table[:, [*channels] if len(channels) > 1 else channels[0]]
        for name, channels in layout.items()
    }
