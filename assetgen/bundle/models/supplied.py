"""A user's model with wind weights or effects, as an asset and as the GLB of its bundle."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

import msgspec

from assetgen.asset import Asset, Material, Mesh, Part
from assetgen.asset.attributes import (
    Attributes,
    layout_of,
)
from assetgen.asset.bounds import rest_bounds, swaying_bounds
from assetgen.bakes.look import Look
from assetgen.bakes.looks import look_of
from assetgen.bundle.manifest import Model
from assetgen.bundle.models.files import ModelFiles, Saver, corners
from assetgen.bundle.models.materials import key_of, runtime_material, stored_extras
from assetgen.bundle.models.skins import add_skins
from assetgen.bundle.runtime import Level, Node
from assetgen.core.arrays import Array
from assetgen.effects.pbr.effect import Pbr
from assetgen.formats.gltf.glb import GlbReader, GlbWriter
from assetgen.formats.models.data_sets import add_data_sets, set_extras
from assetgen.formats.models.model import levels_of
from assetgen.formats.models.scene import Placed

# All the skins of a level have as many texels as one square of this side.
_SKIN_SIZE = 1400


@dataclass(frozen=True)
class Weighted:
    glb: GlbReader
    shown: dict[Placed, Mesh]
    """The default scene."""
    attributes: dict[Placed, Attributes]
    materials: list[Material]
    """For each of the document's."""
    stored: Container[Placed] = ()
    """Those whose attributes the document holds already."""

    def asset(self) -> Asset:
        parts, *lods = (
            [
                Part(
                    self.shown[placed].with_attributes(**self.attributes.get(placed, {})),
                    self.materials[placed.primitive["material"]],
                )
                for placed in level
            ]
            for level in levels_of(self.shown)
        )
        textures = (texture for material in self.materials for texture in material.textures)
        worn = set(Asset(*parts, lods=lods).textures)
        return Asset(*parts, *(t for t in dict.fromkeys(textures) if t not in worn), lods=lods)

    def saver(self, asset: Asset, name: str) -> Saver:
        """What `pack` calls in place of writing a GLB of its own."""

        def save(out: ModelFiles) -> None:
            glb, files, windmap_set = GlbWriter.extending(self.glb), out.textures, out.windmap_set
            document, keys = glb.document, []
            fresh = {at: each for at, each in self.attributes.items() if at not in self.stored}
            add_data_sets(glb, {at: each for at, each in fresh.items() if each}, windmap_set)
            levels = [
                dict(zip(placed, level, strict=True))
                for placed, level in zip(
                    levels_of(self.shown), (asset.parts, *asset.lods), strict=True
                )
            ]
            # As the settings have left them.
            materials = [*self.materials]
            for placed, part in (each for level in levels for each in level.items()):
                materials[placed.primitive["material"]] = part.material
            names_by_material = {
                placed.primitive["material"]: [*each] for placed, each in self.attributes.items()
            }
            for index, material in enumerate(materials):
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
            add_skins(glb, (each for level in levels for each in self._skins(level)))
            out.models, out.files = [model], {model.file: glb.encode()}
            out.runtime.levels = [Level(model, self._nodes(level, keys)) for level in levels]
            wearers = {
                keys[each.primitive["material"]]: part.mesh
                for level in levels
                for each, part in level.items()
            }
            for (title, key), material in zip(names.items(), materials, strict=True):
                # A material that only another scene wears has no part of its own.
                part = Part(wearers.get(key, parts[0].mesh), material)
                # A user's model has no copied back faces.
                described = replace(
                    runtime_material(key, part, Look(), files, windmap_set),
                    culls=not material.shader.two_sided,
                )
                out.runtime.materials.setdefault(key, described).names.append(title)

        return save

    def _skins(self, level: dict[Placed, Part]) -> Iterator[tuple[int, Array, list[Look]]]:
        """The user's own glTF materials stay, so skins show what effects have done to them."""
        changed = {
            placed: part
            for placed, part in level.items()
            if "skin" not in self.glb.document["nodes"][placed.node]
            and (
                any(not isinstance(layer, Pbr) for layer in part.material.layers)
                or part.material.shader.lighting not in ("solid", "leaf")
            )
        }
        areas = {placed: float(part.mesh.areas().sum()) for placed, part in changed.items()}
        whole = sum(areas.values())
        for placed, part in changed.items():
            size = max(round(_SKIN_SIZE / 2**placed.lod * (areas[placed] / whole) ** 0.5), 32)
            bare = part.material.replace(layers=(), maps={})
            look, own = look_of(part, size), look_of(part.replace(material=bare))
            repainted = part.material.shader.lighting not in ("solid", "leaf") or not (
                (look.colour, look.texture) == (own.colour, own.texture)
                and look.vertex_colours is None
            )
            under = [look.replace(mesh=look.mesh or part.mesh)] if repainted else []
            yield placed.node, placed.matrix, [*under, *look.skins]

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
