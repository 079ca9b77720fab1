"""The help of the options that several commands take."""

from assetgen.core.paths import OUTPUTS

SET = "KEY=VALUE, repeatable: a recipe's parameter, or a control such as wind.speed=2."
SEED = "Picks the random choices (default 0)."
OUT = f"Folder that receives bundles (default {OUTPUTS})."
PREVIEW = "Draw preview.png and preview.webp. Without them no GL is needed."
ENGINE = (
    "three, godot or unity, repeatable: adds its shaders, materials and scripts. "
    "A bundle keeps the engines that it has, unless one of these is none."
)
COMPACT = "For shipping: keep only what the engines read, as small as they can read it."
NO_COMPACT = "Make a compact bundle whole. Otherwise a rebuild keeps it compact."
WALK = "Add a Godot scene to walk in, and make OUT a project unless it is in one."
FORCE = "Replace files that were edited, or that assetgen did not write, and keep a copy of each."
