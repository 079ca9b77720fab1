"""Reads a user's own model."""

import io
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from assetgen.asset import Mesh
from assetgen.errors import AssetgenError
from assetgen.geometry import merge, transform
from assetgen.limits import require_vertices
from assetgen.paths import typed_path

_FORMATS = ("glb", "gltf", "obj", "ply", "stl")


def load_mesh(path: Path | str) -> Mesh:
    """Every triangle of a GLB, glTF, OBJ, PLY or STL file as one mesh, where its nodes place it.

    Units and axes are taken as they are: metres, and +Y up. Materials are left out.
    """
    path = typed_path(path)
    if not path.is_file():
        raise AssetgenError(f"There is no model file {path}.")
    kind = path.suffix.lower().removeprefix(".")
    if kind not in _FORMATS:
        raise AssetgenError(f"{path} is not a GLB, glTF, OBJ, PLY or STL file. Export it as GLB.")
    try:
        placed = _read(path, kind)
    except AssetgenError:
        raise
    except Exception as error:
        # trimesh's readers fail in every way on a damaged file.
        raise AssetgenError(
            f"{path} cannot be read as {kind.upper()}: it is damaged, compressed or not UTF-8 "
            f"({type(error).__name__}: {error})."
        ) from error
    require_vertices(sum(len(shape.vertices) for shape, _ in placed))
    if not all(np.isfinite(shape.vertices).all() for shape, _ in placed):
        raise AssetgenError(f"{path} has NaN or infinite positions.")
    meshes = [transform(_mesh(shape), matrix) for shape, matrix in placed]
    if not any(mesh.face_vectors().any() for mesh in meshes):
        raise AssetgenError(
            f"{path} holds no triangles that can be read. Export faces, without compression."
        )
    return _without_slivers(merge(*meshes))


def _read(path: Path, kind: str) -> list[tuple[Any, Any]]:
    import trimesh

    data = path.read_bytes()
    if kind in ("obj", "gltf"):
        data = data.decode("utf-8-sig").encode()
    scene = trimesh.load_scene(
        io.BytesIO(data), kind, resolver=_Beside(path), process=False, skip_materials=True
    )
    nodes = (scene.graph[node] for node in scene.graph.nodes_geometry)
    return [
        (scene.geometry[name], matrix)
        for matrix, name in nodes
        # A node scaled to nothing is how some files hide it.
        if len(getattr(scene.geometry[name], "faces", ())) and np.linalg.det(matrix)
    ]


def _mesh(shape: Any) -> Mesh:
    return Mesh(shape.vertices, shape.faces, uvs=getattr(shape.visual, "uv", None))


def _without_slivers(mesh: Mesh) -> Mesh:
    """Modelling tools leave triangles with no area, which `check` refuses."""
    return Mesh(mesh.positions, mesh.triangles[~mesh.slivers()], mesh.normals, mesh.uvs)


class _Beside:
    """trimesh's way to the files that a model names, which must be in or under its folder."""

    def __init__(self, model: Path) -> None:
        self.model, self.folder = model, model.parent.resolve()

    def get(self, name: str) -> bytes:
        path = (self.folder / unquote(name)).resolve()
        if ":" in name or not path.is_relative_to(self.folder):
            raise AssetgenError(
                f"{self.model} refers to {name!r}, outside its own folder. "
                "Put that file beside it, or export one GLB."
            )
        if not path.is_file():
            raise AssetgenError(f"{self.model} needs the file {name!r}, which is missing.")
        return path.read_bytes()

    __getitem__ = get
