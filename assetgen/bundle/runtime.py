"""All that an engine's exporter needs to know of a bundle, made from the asset while packing."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Any

import numpy as np

from assetgen.asset import Instances, Light, Mesh, Part
from assetgen.asset.bounds import box
from assetgen.asset.prototype import Measures
from assetgen.asset.sky import Sky, sky_of
from assetgen.bundle.manifest import Model, ScatterEntry, TextureEntry
from assetgen.core.arrays import Array
from assetgen.effects.shader import Shader
from assetgen.formats.contents import Contents


@dataclass(frozen=True)
class RuntimeMaterial:
    """A material on meshes of one vertex layout. Another layout has another key."""

    key: str
    title: str
    """A name for people, such as "bark". It suits a file, and no other in the bundle has it."""
    names: list[str]
    """What the GLBs call it."""
    shader: Shader
    values: dict[str, Any]
    """By uniform, for all that are not scene-wide. Colours are linear RGBA."""
    textures: dict[str, TextureEntry]
    """By sampler. One that is absent reads its `empty` colour. A normal map may be green-down."""
    casts_shadows: bool
    culls: bool
    """Whether back faces are culled. They are for a two-sided shader whose mesh has copies."""
    windmap_set: int
    data_sets: int
    """How many UV sets carry attributes, from the windmap's on: 0 to 6."""
    layered: bool
    blades: bool
    """Whether its meshes have `across`, so that a field can widen them and turn them to the eye."""
    tinted: bool
    """Whether vertex colours are a tint. Otherwise they are absent, or a bake to be ignored."""


@dataclass(frozen=True, eq=False)
class Node:
    """A node of a GLB that has a mesh and is not instanced."""

    name: str
    index: int
    mesh: int
    """The indices of the node and of its mesh in the GLB."""
    matrix: Array
    """(4, 4) for column vectors, from the node's space to the model's."""
    materials: dict[int, str]
    """The key for each primitive that has triangles, by its place in the mesh."""
    bounds: Array
    """(2, 3) in the model's space, sway included."""
    parts: tuple[Part, ...] = field(repr=False)


@dataclass(frozen=True, eq=False)
class Level:
    """One LOD. A user's own model has all of them in one file."""

    model: Model
    nodes: list[Node]

    @property
    def sway_margin(self) -> float:
        """How far, along any axis, effects can take the model past its bounds at rest."""
        return float(np.abs(np.subtract(self.model.bounds, self.model.rest_bounds)).max())


@dataclass(frozen=True, eq=False)
class Group:
    """Nodes that change level together, by `lod_level` at the eye's distance from `centre`."""

    levels: list[list[Node]]
    centre: Array
    size: float
    bounds: Array
    """(2, 3) with `centre` in the middle, round every level, sway included."""


@dataclass(frozen=True, eq=False)
class Field:
    entry: ScatterEntry
    """Its name, its transforms file, and its counts."""
    levels: list[Level]
    """The prototype, each level as one node."""
    measures: Measures
    instances: Instances
    chunk_bounds: Array
    """(chunks, 2, 3) round each chunk's copies as they sway."""
    collider: Mesh | None
    """The prototype's. A copy's transform applies to it."""

    @property
    def shadow_distance(self) -> float:
        """Where its shadows end, for copies of up to a metre."""
        from assetgen.asset.detail import least_shadow_distance

        return least_shadow_distance(self.measures.thins)


@dataclass(eq=False)
class Runtime:
    materials: dict[str, RuntimeMaterial] = field(default_factory=dict)
    levels: list[Level] = field(default_factory=list)
    """Empty for a texture, and for a field without ground."""
    fields: list[Field] = field(default_factory=list)
    collider: Mesh | None = None
    scene_values: dict[str, Any] = field(default_factory=dict)
    """The scene-wide uniforms that the bundle was tuned with. The others keep their defaults."""
    sky: Sky = field(default_factory=lambda: sky_of(Light()))
    """The bundle's light."""
    wind_map: str | None = None
    """The gust map's file."""
    instance_bytes: int = 0
    """How many bytes at the end of the main GLB only its instanced nodes need."""
    ground: Callable[[], Contents] | None = None
    """Makes the main GLB without its fields, if it has both. Save it one folder down."""

    @property
    def groups(self) -> list[Group]:
        from assetgen.asset.detail import lod_groups

        nodes = [
            {part: node for node in level.nodes for part in node.parts} for level in self.levels
        ]
        groups = []
        for group in lod_groups([*level] for level in nodes):
            levels = [
                _once(owners[part] for part in parts)
                for owners, parts in zip(nodes, group.levels, strict=True)
            ]
            whole = box(np.concatenate([node.bounds for level in levels for node in level]))
            half = np.abs(whole - group.centre).max(axis=0)
            bounds = group.centre + np.array([-half, half])
            groups.append(Group(levels, group.centre, group.size, bounds))
        return groups


def with_distinct_titles(materials: dict[str, RuntimeMaterial]) -> dict[str, RuntimeMaterial]:
    taken: set[str] = set()
    return {key: replace(each, title=untaken(each.title, taken)) for key, each in materials.items()}


def untaken(title: str, taken: set[str]) -> str:
    """The title, numbered if `taken` has it in any letter case. It is then taken too."""
    choices = chain([title], (f"{title}_{number}" for number in count(2)))
    chosen = next(each for each in choices if each.casefold() not in taken)
    taken.add(chosen.casefold())
    return chosen


def _once(nodes: Iterable[Node]) -> list[Node]:
    return list(dict.fromkeys(nodes))
