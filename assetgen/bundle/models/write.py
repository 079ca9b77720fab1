"""Parts, or a collider, as a GLB."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias
from urllib.parse import quote

import msgspec
import numpy as np

from assetgen.asset import Mesh, Part, Scatter
from assetgen.asset.bounds import swaying_bounds
from assetgen.asset.mesh import smooth_normals
from assetgen.bakes.look import Look
from assetgen.bundle.models.materials import (
    look_entry,
    material_key,
    runtime_material,
    stored_extras,
)
from assetgen.bundle.runtime import Node, RuntimeMaterial, untaken
from assetgen.bundle.texture_files import TextureFile, TextureFiles
from assetgen.core.arrays import Array
from assetgen.effects import SceneWind
from assetgen.formats.contents import Contents
from assetgen.formats.gltf.glb import GlbWriter
from assetgen.formats.gltf.instances import INSTANCING, chunk_extensions
from assetgen.formats.gltf.writing import add_texture, new_writer, primitive_entry
from assetgen.meshes.placement import poses

BACK_FACE_GAP = 1e-4

Looks: TypeAlias = list[tuple[Part, Look]]


@dataclass(frozen=True)
class Instanced:
    title: str
    scatter: Scatter
    looks: Looks
    """Of the prototype's LOD 0."""


@dataclass(frozen=True)
class EncodedModel:
    contents: Contents
    keys: dict[str, str]
    """The key of each material, by its name."""
    nodes: list[Node]
    instance_bytes: int


def encode_glb(
    looks: Looks,
    instanced: Iterable[Instanced],
    name: str,
    files: TextureFiles,
    windmap_set: int,
    wind: SceneWind | None,
    shared: bool,
    described: dict[str, RuntimeMaterial],
    embeds: bool,
) -> EncodedModel:
    """A GLB of the parts. `shared` names its materials by key, and not after the model.

    Unless it `embeds` its images, it refers to their files from one folder down in the bundle.
    Adds its materials to `described`, and to `files` the textures that the parts' looks bake.
    """
    glb = new_writer()
    materials: dict[str, int] = {}
    keys: dict[str, str] = {}
    extensions: set[str] = set()
    titles: set[str] = set()

    @cache
    def texture_index(file: TextureFile) -> int:
        image: dict[str, Any] = {"name": file.title, "mimeType": "image/png"}
        image |= (
            {"bufferView": glb.view(file.png)}
            if embeds
            else {"uri": quote(f"../{file.entry.file}")}
        )
        return add_texture(glb, image, file.entry.tiles)

    def material_index(part: Part, look: Look) -> int:
        key = material_key(part, look, files, windmap_set)
        if key not in materials:
            entry, used = look_entry(
                look, lambda each: texture_index(files.shown(each, part.material))
            )
            extensions.update(used)
            names = (look.mesh or part.mesh).attributes
            entry["extras"] = {"assetgen": stored_extras(part.material, names, files, windmap_set)}
            given = part.material.name
            words = (files.recipe, given, key) if shared else (name, given or len(materials))
            title = untaken("_".join(map(str, filter(None, words))), titles)
            materials[key], keys[title] = glb.add("materials", {"name": title} | entry), key
            if key not in described:
                described[key] = runtime_material(key, part, look, files, windmap_set)
            if title not in described[key].names:
                described[key].names.append(title)
        return materials[key]

    def primitive(part: Part, look: Look) -> dict[str, Any]:
        return _part(glb, part, look, windmap_set) | {"material": material_index(part, look)}

    groups: dict[tuple[str, tuple[float, ...]], Looks] = {}
    for part, look in looks:
        groups.setdefault((part.name, part.at), []).append((part, look))
    nodes = []
    for index, ((title, at), group) in enumerate(groups.items()):
        primitives = [primitive(part, look) for part, look in group]
        node = _node(glb, title or name, primitives)
        if title:
            node["extras"] = {"assetgen": {"part": title}}
        if any(at):
            node["translation"] = at
        order, parts = [*materials], tuple(part for part, _ in group)
        worn = {place: order[each["material"]] for place, each in enumerate(primitives)}
        matrix = poses(at=at)[0] if any(at) else np.eye(4)
        nodes.append(
            Node(node["name"], index, node["mesh"], matrix, worn, swaying_bounds(parts), parts)
        )
    own_bytes = glb.length
    for each in instanced:
        extensions.add(INSTANCING)
        primitives = [primitive(part, look) for part, look in each.looks]
        mesh = glb.add("meshes", {"name": each.title, "primitives": primitives})
        for chunk, extension in enumerate(chunk_extensions(glb, each.scatter.instances)):
            glb.add(
                "nodes", {"name": f"{each.title}_{chunk}", "mesh": mesh, "extensions": extension}
            )
    if extensions:
        glb.document["extensionsUsed"] = sorted(extensions)
    instance_bytes = glb.length - own_bytes
    _add_scene(glb, name, wind)
    if embeds and any(look.skins for _, look in looks):
        from assetgen.bundle.models.skins import add_skins

        skins = ([skin for _, look in group for skin in look.skins] for group in groups.values())
        add_skins(glb, ((index, np.eye(4), each) for index, each in enumerate(skins)))
    return EncodedModel(glb.encode(), keys, nodes, instance_bytes)


def encode_collider(mesh: Mesh, name: str) -> Contents:
    glb = new_writer()
    columns = {"POSITION": mesh.positions, "NORMAL": mesh.normals}
    _node(glb, name, [primitive_entry(glb, columns, mesh.triangles)])
    _add_scene(glb, name, None)
    return glb.encode()


def mesh_columns(mesh: Mesh, windmap_set: int) -> dict[str, Array]:
    """Its positions, normals and UV sets, by their names in glTF."""
    sets = [mesh.uvs]
    if (table := mesh.channels()).size:
        # UV sets cannot skip a number, so the one left for lightmaps starts as a copy of the first.
        sets = [mesh.uvs] * windmap_set + [*table.reshape(len(table), -1, 2).swapaxes(0, 1)]
    columns = {"POSITION": mesh.positions, "NORMAL": mesh.normals}
    return columns | {f"TEXCOORD_{index}": values for index, values in enumerate(sets)}


def _node(glb: GlbWriter, name: str, primitives: list[dict[str, Any]]) -> dict[str, Any]:
    node = {"name": name, "mesh": glb.add("meshes", {"name": name, "primitives": primitives})}
    glb.add("nodes", node)
    return node


def _add_scene(glb: GlbWriter, name: str, wind: SceneWind | None) -> None:
    scene: dict[str, Any] = {"name": name, "nodes": [*range(len(glb.document["nodes"]))]}
    if wind:
        scene["extras"] = {"assetgen": {"wind": msgspec.to_builtins(wind)}}
    glb.add("scenes", scene)


def _part(glb: GlbWriter, part: Part, look: Look, windmap_set: int) -> dict[str, Any]:
    mesh = look.mesh or part.mesh
    columns = mesh_columns(mesh, windmap_set)
    if look.normal_map or any(texture.is_normal_map for texture in part.material.textures):
        from assetgen.meshes.tangents import tangents

        # A negative scale mirrors the map, and viewers do not turn stored tangents to match.
        columns["TANGENT"] = tangents(mesh, mesh.uvs * np.sign(look.uv_scale))
    colours = look.vertex_colours
    if mesh.tints is not None:
        # glTF's own colours stop at 1.
        columns["_TINT"] = mesh.tints
        colours = mesh.tints if colours is None else colours * mesh.tints
    if colours is not None:
        columns["COLOR_0"] = colours.clip(0, 1).astype(np.float32)
    triangles = mesh.triangles
    if part.material.copies_back_faces:
        # The copy has its own vertices, or importers would drop it as duplicate faces.
        triangles = np.concatenate([triangles, triangles[:, ::-1] + len(mesh.positions)])
        columns = {key: np.concatenate([values, values]) for key, values in columns.items()}
        # Ray tracers cull nothing, and render faces that coincide black.
        facing = smooth_normals(mesh).astype(np.float32)
        columns["POSITION"][len(facing) :] -= BACK_FACE_GAP * facing
    return primitive_entry(glb, columns, triangles)
