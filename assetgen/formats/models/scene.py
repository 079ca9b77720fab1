"""The triangles of any glTF scene, where its nodes place them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from assetgen.asset import Mesh
from assetgen.core.arrays import Array, unit
from assetgen.core.errors import AssetgenError
from assetgen.formats.damage import require_room
from assetgen.formats.gltf.glb import GlbReader
from assetgen.formats.models.materials import base_colour
from assetgen.meshes.edit import transform

_LIST, _STRIP, _FAN = 4, 5, 6
_LOD = re.compile(r"(?<![a-z])lod[ _]?(\d+)|(?-i:LOD)(\d+)", re.IGNORECASE)
_FURTHEST = 1e12


@dataclass(frozen=True, eq=False)
class Placed:
    """One primitive under one node."""

    node: int
    place: int
    """Among its mesh's primitives."""
    primitive: dict[str, Any]
    matrix: Array
    names: tuple[str, ...]
    """Of its node, that node's ancestors and its mesh."""
    lod: int

    @property
    def title(self) -> str:
        """What to call its part: the nearest of its names, without a LOD number."""
        return without_lod(next(filter(None, self.names), ""))


def placed_in(glb: GlbReader, scene: int | None = None) -> list[Placed]:
    """Of the default scene unless told. LODs are numbered from 0, without gaps."""
    document = glb.document
    roots = document["scenes"][document.get("scene", 0) if scene is None else scene]
    visited = {index: rest for index, *rest in _walk(document, roots.get("nodes", ()))}
    found = []
    for index, (matrix, names, lod) in sorted(visited.items()):
        node = document["nodes"][index]
        if "skin" in node:
            # At rest, every joint moves the mesh alike.
            skin = document["skins"][node["skin"]]
            matrix = visited[skin["joints"][0]][0]
            if "inverseBindMatrices" in skin:
                require_finite("a skin", bind := glb.floats(skin["inverseBindMatrices"])[0])
                matrix = matrix @ bind.reshape(4, 4).T
        require_finite("a node", matrix)
        # A node scaled to nothing is how some files hide it.
        if "mesh" in node and abs(np.linalg.det(matrix)) > 1e-30:
            mesh = document["meshes"][node["mesh"]]
            found += [
                Placed(index, place, primitive, matrix, (*names, str(mesh.get("name", ""))), lod)
                for place, primitive in enumerate(mesh["primitives"])
                if primitive.get("mode", _LIST) >= _LIST and "POSITION" in primitive["attributes"]
            ]
    accessors = (each.primitive["attributes"]["POSITION"] for each in found)
    require_room(sum(document["accessors"][index]["count"] for index in accessors))
    # What has no LOD number belongs with the finest that has.
    numbers = sorted({each.lod for each in found} - {-1})
    return [replace(each, lod=numbers.index(each.lod) if each.lod > 0 else 0) for each in found]


def without_lod(name: str) -> str:
    """What every LOD of a thing is called: `Vines` for `Vines_LOD1`."""
    return re.sub(rf"[ _.-]?(?:{_LOD.pattern})", "", name, flags=_LOD.flags).strip(" _.-") or name


def _walk(document: dict[str, Any], roots: list[int]) -> Iterator[tuple[Any, ...]]:
    seen: set[int] = set()
    pending: list[tuple[Any, ...]] = [(root, np.eye(4), (), -1, False) for root in roots]
    while pending:
        index, parent, above, lod, listed = pending.pop()
        if index in seen:
            raise ValueError(f"node {index} has two parents, or is its own ancestor")
        seen.add(index)
        node = document["nodes"][index]
        name = str(node.get("name", ""))
        if simpler := node.get("extensions", {}).get("MSFT_lod", {}).get("ids"):
            pending += [(other, parent, above, n, True) for n, other in enumerate(simpler, 1)]
            lod, listed = 0, True
        elif not listed and (number := _LOD.search(name)):
            lod = int(number[1] or number[2])
        matrix, names = parent @ local_matrix(node), (name, *above) if name else above
        yield index, matrix, names, lod
        pending += [(child, matrix, names, lod, listed) for child in node.get("children", ())]


def local_matrix(node: dict[str, Any]) -> Array:
    matrix = np.array(node.get("matrix", np.eye(4)), float).reshape(4, 4).T
    turn, scale, move = (
        np.array(node.get(key, default), float).reshape(len(default))
        for key, default in (
            ("rotation", (0, 0, 0, 1)),
            ("scale", (1, 1, 1)),
            ("translation", (0, 0, 0)),
        )
    )
    require_finite("a node", matrix, turn, scale, move)
    if "matrix" not in node:
        turn = unit(turn)
        cross = np.cross(np.eye(3), turn[:3])
        matrix[:3, :3] = (np.eye(3) + 2 * turn[3] * cross + 2 * cross @ cross) * scale
        matrix[:3, 3] = move
    return matrix


def world_mesh(glb: GlbReader, placed: Placed) -> Mesh | None:
    """Every vertex in the file's order, with the UVs of its colour map. None if it has no area."""
    primitive = placed.primitive
    attributes = primitive["attributes"]
    material = glb.document["materials"][primitive["material"]] if "material" in primitive else {}
    reference = base_colour(material)[1]
    moved = reference.get("extensions", {}).get("KHR_texture_transform", {})
    uv_set = moved.get("texCoord", reference.get("texCoord", 0))
    positions, normals, uvs, colours = (
        glb.floats(attributes[key]) if key in attributes else None
        for key in ("POSITION", "NORMAL", f"TEXCOORD_{uv_set}", "COLOR_0")
    )
    assert positions is not None
    require_finite("a mesh", positions, normals, uvs, colours)
    if uvs is not None and moved:
        sine, cosine = np.sin(angle := moved.get("rotation", 0)), np.cos(angle)
        uvs = uvs * moved.get("scale", 1) @ [[cosine, -sine], [sine, cosine]]
        uvs += moved.get("offset", 0)
    if not len(triangles := triangles_of(glb, primitive, len(positions))):
        return None
    tints = None if colours is None else colours[:, :3]
    mesh = transform(Mesh(positions, triangles, normals, uvs, None, tints), placed.matrix)
    require_finite("a mesh", mesh.positions)
    return mended(mesh)


def triangles_of(glb: GlbReader, primitive: dict[str, Any], vertices: int) -> Array:
    indexed = "indices" in primitive
    corners = glb.accessor(primitive["indices"]).ravel() if indexed else np.arange(vertices)
    if (mode := primitive.get("mode", _LIST)) == _LIST:
        return corners.reshape(-1, 3)
    n = np.arange(len(corners) - 2)
    steps = (n, n + 1 + n % 2, n + 2 - n % 2) if mode == _STRIP else (n + 1, n + 2, 0 * n)
    return corners[np.stack(steps, axis=1)]


def mended(mesh: Mesh) -> Mesh | None:
    """Without the slivers and empty normals that modelling tools leave. None if nothing is left."""
    if not len(triangles := mesh.triangles[~mesh.slivers()]):
        return None
    normals = unit(mesh.normals.astype(float))
    if (lost := np.linalg.norm(normals, axis=1) < 0.999).any():
        normals[lost] = Mesh(mesh.positions, triangles).normals[lost]
    return replace(mesh, triangles=triangles, normals=normals)


def require_finite(subject: str, *tables: Array | None) -> None:
    if not all(table is None or (np.abs(table) < _FURTHEST).all() for table in tables):
        raise AssetgenError(f"{subject} has NaN, infinite or huge values.")
