"""A bundle's GLBs and transforms files, with their entries in the manifest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias, cast

import numpy as np

from assetgen.asset import Asset, Scatter
from assetgen.asset.bounds import box, chunk_bounds, chunk_rest_bounds, rest_bounds, swaying_bounds
from assetgen.bakes.looks import looks_of
from assetgen.bundle.manifest import Model, Point, ScatterEntry, WindmapSet
from assetgen.bundle.models.write import Instanced, Looks, encode_glb
from assetgen.bundle.texture_files import TextureFiles
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_name, require_vertices
from assetgen.effects import SceneWind
from assetgen.formats.contents import Contents
from assetgen.formats.transforms import Transforms, encode_transforms

Saver: TypeAlias = Callable[[TextureFiles, SceneWind | None], tuple[Model, Contents]]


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

    def add(self, asset: Asset, name: str) -> None:
        instanced = [self._scatter(*each) for each in _titled(asset.scatters, name).items()]
        main, *lods = [*looks_of(asset)] or [[]]
        if main or instanced:
            self.models.append(self._model("", name, main, instanced))
        for level, looks in enumerate(lods, 1):
            self.models.append(self._model("lods/", f"{name}_LOD{level}", looks))

    def _scatter(self, title: str, scatter: Scatter) -> Instanced:
        levels = [*looks_of(Asset(*scatter.levels[0], lods=scatter.levels[1:]))]
        bounds = chunk_bounds(scatter)
        entry = ScatterEntry(
            name=scatter.name,
            file=f"instances/{title}.bin",
            instances=len(scatter.instances),
            chunks=len(bounds),
            bounds=corners(bounds),
            levels=[
                self._model("prototypes/", f"{title}_LOD{level}", looks)
                for level, looks in enumerate(levels)
            ],
        )
        self.scatters.append(entry)
        self.files[entry.file] = encode_transforms(Transforms(scatter.instances, bounds))
        return Instanced(title, scatter, levels[0])

    def _model(
        self, folder: str, title: str, looks: Looks, instanced: Sequence[Instanced] = ()
    ) -> Model:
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
        self.files[file], materials = encode_glb(
            looks, instanced, title, self.textures, self.windmap_set, self.wind, self.shared
        )
        return Model(
            file=file,
            materials=materials,
            windmap_set=self.windmap_set,
            parts=list(dict.fromkeys(part.name for part in parts if part.name)),
            triangles=sum(len(mesh.triangles) for mesh in meshes),
            vertices=vertices,
            bounds=corners(*map(swaying_bounds, own), *map(chunk_bounds, scatters)),
            rest_bounds=corners(*map(rest_bounds, own), *map(chunk_rest_bounds, scatters)),
        )


def _titled(scatters: Sequence[Scatter], bundle: str) -> dict[str, Scatter]:
    """By the stem of their files."""
    titled: dict[str, Scatter] = {}
    for number, scatter in enumerate(scatters, 1):
        title = scatter.name or (f"{bundle}_{number}" if len(scatters) > 1 else bundle)
        require_name("scatter", title)
        if title.casefold() in map(str.casefold, titled):
            raise AssetgenError(f"Two scatters would be saved as {title}. Rename one.")
        titled[title] = scatter
    return titled


def corners(*boxes: Array) -> tuple[Point, Point]:
    whole = box(np.concatenate([each.reshape(-1, 3) for each in boxes]))
    return cast(tuple[Point, Point], tuple(map(tuple, whole.astype(float).round(6).tolist())))
