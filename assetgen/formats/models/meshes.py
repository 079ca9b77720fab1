"""Reads a user's own model."""

from pathlib import Path

from assetgen.asset import Mesh
from assetgen.core.errors import AssetgenError
from assetgen.core.paths import typed_path
from assetgen.formats.damage import reading
from assetgen.formats.models.opening import open_model
from assetgen.formats.models.scene import placed_in, world_mesh
from assetgen.meshes.edit import merge


def load_mesh(path: Path | str) -> Mesh:
    """Every triangle of a GLB, glTF, OBJ, PLY or STL file as one mesh, where its nodes place it.

    Units and axes are taken as they are: metres, and +Y up. Materials are left out.
    """
    path = typed_path(path)
    glb = open_model(path, materials=False).glb
    with reading(str(path)):
        meshes = [mesh for placed in placed_in(glb) if (mesh := world_mesh(glb, placed))]
    if not meshes:
        raise no_triangles(path)
    return merge(*meshes).replace(tints=None)


def no_triangles(path: Path) -> AssetgenError:
    return AssetgenError(
        f"{path} holds no triangles: it is truncated, or has only points or lines."
    )
