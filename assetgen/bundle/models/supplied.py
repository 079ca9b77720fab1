"""A user's model with wind weights, as an asset and as the GLB of its bundle."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import msgspec
import numpy as np

from assetgen.asset import Asset, Material, Part, Sway
from assetgen.asset.attributes import (
    Attributes,
    checked,
    completed,
    layout_of,
    shared_names,
)
from assetgen.asset.bounds import rest_bounds, swaying_bounds
from assetgen.asset.mesh import sway_attributes
from assetgen.bakes.look import Look
from assetgen.bundle.manifest import Model
from assetgen.bundle.models.files import ModelFiles, Saver, corners
from assetgen.bundle.models.materials import key_of, runtime_material, stored_extras
from assetgen.bundle.runtime import Level, Node
from assetgen.core.arrays import unit
from assetgen.core.errors import AssetgenError, unknown
from assetgen.formats.gltf.glb import GlbReader, GlbWriter
from assetgen.formats.models.data_sets import add_data_sets, painted_weights, set_extras
from assetgen.formats.models.materials import name_materials
from assetgen.formats.models.scene import Placed, placed_in, without_lod, world_mesh
from assetgen.meshes.wind_weights import Limb, weigh

_UP = (0, 1, 0)


def limbs_of(glb: GlbReader) -> list[dict[Placed, Limb]]:
    """Those of each scene, the default one first. Every one gets a named material."""
    document, scenes = glb.document, []
    done: set[int] = set()
    for scene in dict.fromkeys([document.get("scene", 0), *range(len(document["scenes"]))]):
        meshes = {
            each: world_mesh(glb, each) for each in placed_in(glb, scene) if each.node not in done
        }
        scenes.append({each: Limb(mesh, each.lod) for each, mesh in meshes.items() if mesh})
        done |= {each.node for each in meshes}
    name_materials(document, (each.primitive for scene in scenes for each in scene))
    return scenes


def hung(glb: GlbReader, limbs: dict[Placed, Limb], names: Sequence[str]) -> set[Placed]:
    """A name means a material, or failing that a mesh, or a node and all under it, in any LOD."""
    worn = {each: glb.document["materials"][each.primitive["material"]]["name"] for each in limbs}
    found = set()
    for name in names:
        wanted = _plain(name)
        matches = {each for each in limbs if wanted == _plain(worn[each])} or {
            each for each in limbs if wanted in map(_plain, each.names)
        }
        if not matches or not name:
            known = {*worn.values()}.union(*(each.names for each in limbs))
            raise unknown("material or node", name, known - {""})
        found |= matches
    return found


def _plain(name: str) -> str:
    return without_lod(name).casefold()


def swaying(
    glb: GlbReader, scenes: list[dict[Placed, Limb]], mode: str, hanging: Sequence[str]
) -> dict[Placed, Sway]:
    limbs = {placed: limb for scene in scenes for placed, limb in scene.items()}
    hangs = set(limbs) if mode == "hanging" and not hanging else hung(glb, limbs, hanging)
    limbs = {placed: replace(limb, hangs=placed in hangs) for placed, limb in limbs.items()}
    if mode == "keep":
        painted = {placed: painted_weights(glb, placed.primitive) for placed in limbs}
        if not any(weights is not None and weights.any() for weights in painted.values()):
            raise AssetgenError(
                "There is no windmap to keep in the second UV set. Choose another --mode."
            )
        for placed, weights in painted.items():
            still = np.zeros(len(limbs[placed].mesh.positions))
            limbs[placed] = replace(limbs[placed], painted=still if weights is None else weights)
    sways: dict[Placed, Sway] = {}
    for scene in filter(None, scenes):
        found = weigh([limbs[placed] for placed in scene], mode in ("surface", "hanging"))
        sways |= zip(scene, found, strict=True)
    if not all(np.allclose(unit(placed.matrix[:3, 1]), _UP, atol=1e-4) for placed in sways):
        return {placed: _as_branch(sway) for placed, sway in sways.items()}
    return sways


def attributes_of(
    sways: dict[Placed, Sway], earlier: dict[Placed, Attributes], keep: Container[Placed]
) -> dict[Placed, Attributes]:
    """The earlier ones, with new wind data unless kept. All that wear a material get the same."""
    by_material: dict[int, dict[Placed, Attributes]] = {}
    for placed, sway in sways.items():
        given = {**earlier.get(placed, {}), **({} if placed in keep else sway_attributes(sway))}
        wearers = by_material.setdefault(placed.primitive["material"], {})
        wearers[placed] = checked(given, len(sway.weight))
    found: dict[Placed, Attributes] = {}
    for wearers in by_material.values():
        names = shared_names([*wearers.values()])
        found |= {at: completed(each, names, len(each["weight"])) for at, each in wearers.items()}
    return {placed: found[placed] for placed in sways}


def _as_branch(sway: Sway) -> Sway:
    """A trunk runs along its node's Y. A limb can run any way, so it serves for turned nodes."""
    if sway.rise is None:
        return sway
    return replace(sway, limb=sway.rise[:, None] * _UP, rise=0 * sway.rise)


@dataclass(frozen=True)
class Weighted:
    glb: GlbReader
    shown: dict[Placed, Limb]
    """The default scene."""
    attributes: dict[Placed, Attributes]
    materials: list[Material]
    """For each of the document's."""

    def asset(self) -> Asset:
        parts, *lods = (
            [
                Part(
                    self.shown[placed].mesh.with_attributes(**self.attributes[placed]),
                    self.materials[placed.primitive["material"]],
                )
                for placed in level
            ]
            for level in self._levels()
        )
        textures = (texture for material in self.materials for texture in material.textures)
        return Asset(*parts, *dict.fromkeys(textures), lods=lods)

    def saver(self, asset: Asset, name: str) -> Saver:
        """What `pack` calls in place of writing a GLB of its own."""

        def save(out: ModelFiles) -> None:
            glb, files, windmap_set = GlbWriter.extending(self.glb), out.textures, out.windmap_set
            document, keys = glb.document, []
            add_data_sets(glb, self.attributes, windmap_set)
            names_by_material = {
                placed.primitive["material"]: [*each] for placed, each in self.attributes.items()
            }
            for index, material in enumerate(self.materials):
                entry, layout = (
                    document["materials"][index],
                    layout_of(names_by_material.get(index, ())),
                )
                set_extras(entry, stored_extras(material, layout, files, windmap_set))
                keys.append(
                    key_of(entry | {"name": "", "extras": layout}, material, files, windmap_set)
                )
            scene = document["scenes"][document.get("scene", 0)]
            set_extras(scene, {"wind": msgspec.to_builtins(out.wind)})
            names = {
                each["name"]: key for each, key in zip(document["materials"], keys, strict=True)
            }
            parts = asset.all_parts
            model = Model(
                file=f"{name}.glb",
                supplied=True,
                materials=names,
                windmap_set=windmap_set,
                parts=[],
                triangles=sum(len(part.mesh.triangles) for part in parts),
                vertices=sum(len(part.mesh.positions) for part in parts),
                bounds=corners(swaying_bounds(parts)),
                rest_bounds=corners(rest_bounds(parts)),
            )
            out.models, out.files = [model], {model.file: glb.encode()}
            levels = [
                dict(zip(placed, level, strict=True))
                for placed, level in zip(self._levels(), (asset.parts, *asset.lods), strict=True)
            ]
            out.runtime.levels = [Level(model, self._nodes(level, keys)) for level in levels]
            wearers = {
                keys[each.primitive["material"]]: part.mesh
                for level in levels
                for each, part in level.items()
            }
            for (title, key), material in zip(names.items(), self.materials, strict=True):
                # A material that only another scene wears has no part of its own.
                part = Part(wearers.get(key, parts[0].mesh), material)
                # A user's model has no copied back faces.
                described = replace(
                    runtime_material(key, part, Look(), files, windmap_set),
                    culls=not material.shader.two_sided,
                )
                out.runtime.materials.setdefault(key, described).names.append(title)

        return save

    def _levels(self) -> list[list[Placed]]:
        lods = sorted({placed.lod for placed in self.shown})
        return [[placed for placed in self.shown if placed.lod == lod] for lod in lods]

    def _nodes(self, level: dict[Placed, Part], keys: list[str]) -> list[Node]:
        nodes = []
        for index, group in groupby(level, lambda placed: placed.node):
            placed, entry = [*group], self.glb.document["nodes"][index]
            worn = {each.place: keys[each.primitive["material"]] for each in placed}
            parts = tuple(level[each] for each in placed)
            name, matrix = str(entry.get("name", "")), placed[0].matrix
            nodes.append(
                Node(name, index, entry["mesh"], matrix, worn, swaying_bounds(parts), parts)
            )
        return nodes
