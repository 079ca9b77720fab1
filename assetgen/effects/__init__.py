"""Each effect is its parameters, in Python, and its maths, in one `.glsl` file of the same name."""

from pathlib import Path
from typing import TypeAlias

from assetgen.effects.coverage import Coverage
from assetgen.effects.foliage import Foliage
from assetgen.effects.grid import Grid
from assetgen.effects.plain import Plain
from assetgen.effects.push import Push
from assetgen.effects.water import Water
from assetgen.effects.wind import SceneWind, Wind

Surface: TypeAlias = Plain | Foliage | Water | Grid | Coverage

SURFACES: tuple[type[Surface], ...] = (Plain, Foliage, Water, Grid, Coverage)
EFFECTS = (*SURFACES, Wind, SceneWind, Push)
FOLDER = Path(__file__).parent

# Godot's clock wraps here, so all motion repeats after exactly this long.
ENGINE_LOOP_SECONDS = 3600.0

__all__ = ["Coverage", "Foliage", "Grid", "Plain", "Push", "SceneWind", "Surface", "Water", "Wind"]
