"""Short Python recipes that build nature assets which already move."""

import typing

from assetgen import geometry, textures
from assetgen.lazy import export_lazily

if typing.TYPE_CHECKING:
    from assetgen.arrays import Array, smoothstep
    from assetgen.asset import (
        Asset,
        Instances,
        Material,
        Mesh,
        Part,
        Random,
        Scatter,
        Shot,
        Strands,
        Sway,
        Texture,
    )
    from assetgen.authoring.discovery import load_recipe
    from assetgen.authoring.mixes import ingredient, maker, mix_of
    from assetgen.authoring.recipe import Recipe, recipe
    from assetgen.bakes.impostor import impostor
    from assetgen.bakes.tree_asset import tree_asset
    from assetgen.bundle.checks import Report
    from assetgen.bundle.images import load_image
    from assetgen.bundle.load import load_bundle
    from assetgen.bundle.meshes import load_mesh
    from assetgen.commands.build import Bundle, build
    from assetgen.commands.doctor import doctor
    from assetgen.commands.make import make
    from assetgen.commands.new import new
    from assetgen.commands.recipes import recipes, settings_of
    from assetgen.commands.render import render
    from assetgen.commands.windmap import windmap
    from assetgen.effects import Coverage, Foliage, Grid, Plain, Push, SceneWind, Water, Wind
    from assetgen.errors import AssetgenError
    from assetgen.library.checks import check
    from assetgen.library.demo import demo
    from assetgen.library.result import LibraryResult
    from assetgen.library.run import build_library
    from assetgen.parameters import (
        Bits,
        Colour,
        ImageFile,
        MeshFile,
        Recipes,
        Size,
        TextureSeed,
        param,
    )
    from assetgen.version import __version__
    from assetgen.viewer.launch import view

export_lazily(__name__)

__all__ = [
    "Array",
    "Asset",
    "AssetgenError",
    "Bits",
    "Bundle",
    "Colour",
    "Coverage",
    "Foliage",
    "Grid",
    "ImageFile",
    "Instances",
    "LibraryResult",
    "Material",
    "Mesh",
    "MeshFile",
    "Part",
    "Plain",
    "Push",
    "Random",
    "Recipe",
    "Recipes",
    "Report",
    "Scatter",
    "SceneWind",
    "Shot",
    "Size",
    "Strands",
    "Sway",
    "Texture",
    "TextureSeed",
    "Water",
    "Wind",
    "__version__",
    "build",
    "build_library",
    "check",
    "demo",
    "doctor",
    "geometry",
    "impostor",
    "ingredient",
    "load_bundle",
    "load_image",
    "load_mesh",
    "load_recipe",
    "make",
    "maker",
    "mix_of",
    "new",
    "param",
    "recipe",
    "recipes",
    "render",
    "settings_of",
    "smoothstep",
    "textures",
    "tree_asset",
    "view",
    "windmap",
]
