"""Each effect is a folder: its controls and traits, its GLSL, and a bake for plain viewers."""

from importlib import import_module

from assetgen.core.parameters import Controls
from assetgen.effects.coverage.effect import Coverage
from assetgen.effects.effect import EFFECT_FILE, STOCK_FOLDER, Effect, Slot, Traits
from assetgen.effects.foliage.effect import Foliage
from assetgen.effects.grid.effect import Grid
from assetgen.effects.ground.effect import Ground
from assetgen.effects.impostor.effect import Impostor
from assetgen.effects.moss.effect import Moss
from assetgen.effects.plain.effect import Plain
from assetgen.effects.push.effect import Push
from assetgen.effects.sand.effect import Sand
from assetgen.effects.snow.effect import Snow
from assetgen.effects.spray.effect import Spray
from assetgen.effects.water.effect import Water
from assetgen.effects.weather.effect import Weather
from assetgen.effects.wind.effect import SceneWind, Wind

STOCK_EFFECTS: dict[str, type[Effect]] = {
    value.group: value
    for file in sorted(STOCK_FOLDER.glob(f"*/{EFFECT_FILE}"))
    for value in vars(import_module(f"{__name__}.{file.parent.name}.{file.stem}")).values()
    if isinstance(value, type) and issubclass(value, Effect) and value is not Effect
}
SCENE_CONTROLS = (SceneWind, Push, Weather)
STOCK_CONTROLS: tuple[type[Controls], ...] = (*STOCK_EFFECTS.values(), *SCENE_CONTROLS)

# Godot's clock wraps here, so all motion repeats after exactly this long.
ENGINE_LOOP_SECONDS = 3600.0


__all__ = [
    "Coverage",
    "Effect",
    "Foliage",
    "Grid",
    "Ground",
    "Impostor",
    "Moss",
    "Plain",
    "Push",
    "Sand",
    "SceneWind",
    "Slot",
    "Snow",
    "Spray",
    "Traits",
    "Water",
    "Weather",
    "Wind",
]
