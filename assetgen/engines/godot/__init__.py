"""Godot 4: shaders and scripts, and for each bundle a scene, materials and import settings."""

from assetgen.bundle.pack import Packed
from assetgen.engines.godot.materials import import_settings, material_files
from assetgen.engines.godot.scene import scene_files
from assetgen.engines.godot.scripts import shared_scripts
from assetgen.engines.godot.shaders import shared_shaders


def shared_files() -> dict[str, bytes]:
    return shared_scripts() | shared_shaders()


def asset_files(packed: Packed, shared_path: str) -> dict[str, bytes]:
    return (
        scene_files(packed, shared_path)
        | material_files(packed, shared_path)
        | import_settings(packed)
    )
