"""Godot 4: shaders and scripts, and for each bundle a scene, materials and import settings."""

from assetgen.bundle.compact import ANIMATION, MESHOPT, NO_GLTF, NO_VERTEX_COLOURS, POOLED, WEBP
from assetgen.bundle.pack import Packed
from assetgen.engines.godot.environment import environment_files
from assetgen.engines.godot.materials import import_settings, material_files
from assetgen.engines.godot.scene import scene_files
from assetgen.engines.godot.scripts import shared_scripts
from assetgen.engines.godot.shaders import shared_shaders

# It imports no GLB that we wrote, so how their meshes are stored is nothing to it.
ACCEPTS = {WEBP, MESHOPT, NO_GLTF, POOLED, NO_VERTEX_COLOURS, ANIMATION}


def shared_files() -> dict[str, bytes]:
    return shared_scripts() | shared_shaders()


def asset_files(packed: Packed, shared_path: str) -> dict[str, bytes]:
    return (
        scene_files(packed, shared_path)
        | material_files(packed, shared_path)
        | environment_files(packed, shared_path)
        | import_settings(packed)
    )
