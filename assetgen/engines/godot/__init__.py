"""Godot 4: shaders and scripts, and for each bundle a scene, materials and import settings."""

from assetgen.bundle.pack import Packed
from assetgen.engines.godot.materials import import_settings, material_files
from assetgen.engines.godot.scene import scene_files
from assetgen.engines.godot.shaders import PROJECT, stage_includes


def shared_files() -> dict[str, bytes]:
    written = sorted(PROJECT.iterdir())
    return {file.name: file.read_bytes() for file in written} | stage_includes()


def asset_files(packed: Packed, shared_path: str) -> dict[str, bytes]:
    return (
        scene_files(packed, shared_path)
        | material_files(packed, shared_path)
        | import_settings(packed)
    )
