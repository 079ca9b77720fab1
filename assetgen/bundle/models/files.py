"""A bundle's GLBs and transforms files, with their entries in the manifest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias, cast

import numpy as np

from assetgen.asset import Asset, Mesh, Scatter
from assetgen.asset.bounds import box, chunk_bounds, chunk_rest_bounds, rest_bounds
from assetgen.asset.prototype import measures_of
from assetgen.bakes.looks import looks_of
from assetgen.bundle.manifest import MeshFile, Model, Point, ScatterEntry, WindmapSet
from assetgen.bundle.models.write import EncodedModel, Instanced, Looks, encode_collider, encode_glb
from assetgen.bundle.runtime import Field, Level, Runtime
from assetgen.bundle.texture_files import TextureFiles
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import fitted_name, require_name, require_vertices
from assetgen.effects import SceneWind
from assetgen.formats.contents import Contents
from assetgen.formats.transforms import Transforms, encode_transforms

Saver: TypeAlias = Callable[["ModelFiles"], None]


@dataclass
class ModelFiles:
    textures: TextureFiles
    windmap_set: WindmapSet
    wind: SceneWind | None
    shared: bool
    """Whether other bundles are meant to have the same materials."""
    files: dict[str, Contents] = field(default_factory=dict)
    models: list[Model] = field(default_factory=list)
    """The main one, then its LODs."""
    scatters: list[ScatterEntry] = field(default_factory=list)
    runtime: Runtime = field(default_factory=Runtime)

    def add(self, asset: Asset, name: str) -> None:
        instanced = [self._scatter(*each) for each in _titled(asset.scatters, name).items()]
        main, *lods = [*looks_of(asset)] or [[]]
        levels = [self._level("", name, main, instanced)] if main or instanced else []
        for number, looks in enumerate(lods, 1):
            levels.append(self._level("lods/", f"{name}_LOD{number}", looks))
        self.models = [level.model for level in levels]
        self.runtime.levels = [level for level in levels if level.nodes]
        if main and instanced:
            self.runtime.ground = lambda: self._encoded(name, main).contents

    def collider(self, file: str, title: str, mesh: Mesh | None) -> MeshFile | None:
        if mesh is None:
            return None
        self.files[file] = encode_collider(mesh, f"{title}_collider")
        return MeshFile(file=file, triangles=len(mesh.triangles), vertices=len(mesh.positions))

    def _scatter(self, title: str, scatter: Scatter) -> Instanced:
        looks = [*looks_of(Asset(*scatter.levels[0], lods=scatter.levels[1:]))]
        levels = [
            self._level("prototypes/", f"{title}_LOD{number}", each)
            for number, each in enumerate(looks)
        ]
        bounds = chunk_bounds(scatter)
        entry = ScatterEntry(
            name=scatter.name,
            file=f"instances/{title}.bin",
            instances=len(scatter.instances),
            chunks=len(bounds),
            bounds=corners(bounds),
            levels=[level.model for level in levels],
            collider=self.collider(f"colliders/{title}.glb", title, scatter.collider),
        )
        self.scatters.append(entry)
        copies, measures = scatter.instances, measures_of(scatter)
        if not scatter.all_parts[0].material.surface.trait("stands_in"):
            self.runtime.fields.append(
                Field(entry, levels, measures, copies, bounds, scatter.collider)
            )
        self.files[entry.file] = encode_transforms(Transforms(copies, bounds))
        return Instanced(title, scatter, looks[0])

    def _encoded(
        self, title: str, looks: Looks, instanced: Sequence[Instanced] = (), embeds: bool = False
    ) -> EncodedModel:
        settings = self.textures, self.windmap_set, self.wind, self.shared
        return encode_glb(looks, instanced, title, *settings, self.runtime.materials, embeds)

    def _level(
        self, folder: str, title: str, looks: Looks, instanced: Sequence[Instanced] = ()
    ) -> Level:
        meshes = [
            look.mesh or part.mesh
            for group in (looks, *(each.looks for each in instanced))
            for part, look in group
            for _ in range(1 + part.material.copies_back_faces)
        ]
        vertices = sum(len(mesh.positions) for mesh in meshes)
        require_vertices(vertices)
        parts, scatters = [part for part, _ in looks], [each.scatter for each in instanced]
        own = [parts] if parts else []
        file = f"{folder}{title}.glb"
        encoded = self._encoded(title, looks, instanced, embeds=not folder)
        self.files[file] = encoded.contents
        self.runtime.instance_bytes += encoded.instance_bytes
        model = Model(
            file=file,
            materials=encoded.keys,
            windmap_set=self.windmap_set,
            parts=list(dict.fromkeys(part.name for part in parts if part.name)),
            triangles=sum(len(mesh.triangles) for mesh in meshes),
            vertices=vertices,
            bounds=corners(*(node.bounds for node in encoded.nodes), *map(chunk_bounds, scatters)),
            rest_bounds=corners(*map(rest_bounds, own), *map(chunk_rest_bounds, scatters)),
        )
        return Level(model, encoded.nodes)


def _titled(scatters: Sequence[Scatter], bundle: str) -> dict[str, Scatter]:
    """By the stem of their files."""
    titled: dict[str, Scatter] = {}
    for number, scatter in enumerate(scatters, 1):
        title = fitted_name(scatter.name or (f"{bundle}_{number}" if len(scatters) > 1 else bundle))
        require_name("scatter", title)
        if title.casefold() in map(str.casefold, titled):
            raise AssetgenError(f"Two scatters would be saved as {title}. Rename one.")
        titled[title] = scatter
    return titled


def corners(*boxes: Array) -> tuple[Point, Point]:
    whole = box(np.concatenate([each.reshape(-1, 3) for each in boxes]))
    return cast(tuple[Point, Point], tuple(map(tuple, whole.astype(float).round(6).tolist())))
