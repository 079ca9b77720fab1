"""A user's model file, read once: its document, and each primitive as a mesh in world space."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from assetgen.asset import Material, Mesh
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.parameters import Parameter, param
from assetgen.core.paths import typed_path
from assetgen.core.wildcards import is_named
from assetgen.formats.damage import reading
from assetgen.formats.gltf.glb import GlbReader
from assetgen.formats.gltf.morphs import strip_loop
from assetgen.formats.gltf.stand_ins import strip_stand_ins
from assetgen.formats.models.flat_normals import add_flat_normals
from assetgen.formats.models.instancing import expand_instances
from assetgen.formats.models.materials import live_materials, name_materials
from assetgen.formats.models.opening import open_model
from assetgen.formats.models.scene import Placed, placed_in, without_lod, world_mesh

UP = Parameter("up", Literal["y", "z"], "y")
SCALE = Parameter("scale", Annotated[float, param("Metres in one of its units", 1e-6, 1e6)], 1.0)


@dataclass(frozen=True)
class UserModel:
    path: Path
    glb: GlbReader
    """Whatever the file's format. Every primitive has a material with a name of its own."""
    files: list[Path]
    """The model, and every file that it names."""
    scenes: list[dict[Placed, Mesh]]
    """The default one first. A node that several scenes share is in the first of them."""
    notes: list[str]
    """What the user should be told about how it was read."""

    @property
    def shown(self) -> dict[Placed, Mesh]:
        return self.scenes[0]

    @cached_property
    def materials(self) -> list[Material]:
        """For each of the document's."""
        with reading(str(self.path), passing=True):
            return live_materials(self.glb)

    @property
    def meshes(self) -> dict[Placed, Mesh]:
        """Those of every scene."""
        return {placed: mesh for scene in self.scenes for placed, mesh in scene.items()}

    def material_name(self, placed: Placed) -> str:
        return str(self.glb.document["materials"][placed.primitive["material"]]["name"])

    def named(self, names: Iterable[str]) -> set[Placed]:
        """A name means a material, or failing that a mesh or a node with all under it.

        Letter case and LOD numbers do not count, and `*` stands for any text.
        """
        worn = {each: self.material_name(each) for each in self.meshes}
        found = set()
        for name in names:
            wanted = _plain(name)
            by_material = {each for each in worn if is_named(_plain(worn[each]), wanted)}
            matches = by_material or {
                each for each in worn if any(is_named(_plain(own), wanted) for own in each.names)
            }
            if not matches or not name:
                known = {*worn.values()}.union(*(each.names for each in worn))
                raise unknown("material or node", name, known - {""})
            found |= matches
        return found


def read_model(
    path: Path | str, *, up: str | None = None, scale: float | str = 1.0, materials: bool = True
) -> UserModel:
    """Without `up`, the format's own axis is up. Without `materials`, no image is read."""
    path, up = typed_path(path), None if up is None else UP.parse(up)
    opened = open_model(path, up=up, scale=SCALE.parse(scale), materials=materials)
    glb, document, scenes = opened.glb, opened.glb.document, []
    with reading(str(path)):
        strip_loop(glb)
        strip_stand_ins(glb)
        expand_instances(glb)
        done: set[int] = set()
        for scene in dict.fromkeys([document.get("scene", 0), *range(len(document["scenes"]))]):
            fresh = [each for each in placed_in(glb, scene) if each.node not in done]
            add_flat_normals(glb, fresh)
            scenes.append({each: mesh for each in fresh if (mesh := world_mesh(glb, each))})
            done |= {each.node for each in fresh}
        name_materials(document, (each.primitive for scene in scenes for each in scene))
    if not scenes[0]:
        raise AssetgenError(
            f"{path} holds no triangles: it is truncated, or has only points or lines."
        )
    return UserModel(path, glb, opened.files, scenes, opened.notes)


def levels_of(placed: Mapping[Placed, object]) -> list[list[Placed]]:
    """The primitives of each LOD, the finest first."""
    lods = sorted({each.lod for each in placed})
    return [[each for each in placed if each.lod == lod] for lod in lods]


def as_names(names: Iterable[str] | str) -> list[str]:
    return [names] if isinstance(names, str) else [*names]


def _plain(name: str) -> str:
    return without_lod(name).casefold()
