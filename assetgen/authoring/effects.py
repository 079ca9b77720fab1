"""Loads an effect by name, from the project's `effects` folder or the stock ones."""

from pathlib import Path

from assetgen.authoring.discovery import run_file
from assetgen.authoring.project import EFFECTS
from assetgen.core.errors import AssetgenError
from assetgen.effects import STOCK_EFFECTS, Effect
from assetgen.effects.declaration import declaration_of, require_effect_name, source_name
from assetgen.effects.effect import BAKE_FILE, EFFECT_FILE, glsl_files, read_source
from assetgen.effects.mistakes import require_known_uniforms, require_named_stages
from assetgen.effects.syntax import require_syntax


def load_effect(name: str) -> type[Effect]:
    """The class of the effect in the project's `effects/NAME`, or of a stock one.

    Its instances go in a `Material`, as the surface or among the layers.
    """
    folder = EFFECTS.require(name)
    if name in STOCK_EFFECTS and folder.parent == EFFECTS.stock:
        return STOCK_EFFECTS[name]
    try:
        require_effect_name(name)
    except AssetgenError as error:
        raise AssetgenError(f"{folder}: {error}") from None
    effect = _class_in(folder / EFFECT_FILE)
    effect.own_sources = tuple(
        read_source(source_name(name, file.name), file) for file in glsl_files(folder)
    )
    if (folder / BAKE_FILE).is_file():
        effect.own_bake = run_file(folder / BAKE_FILE)
        if not callable(getattr(effect.own_bake, "bake", None)):
            raise AssetgenError(f"{folder / BAKE_FILE} must define bake(part, effect, look).")
    try:
        declaration_of(effect)
    except AssetgenError as error:
        raise AssetgenError(f"{folder / EFFECT_FILE}: {error}") from None
    require_known_uniforms(effect)
    for source in effect.sources():
        require_syntax(source)
    require_named_stages(effect)
    return effect


def _class_in(file: Path) -> type[Effect]:
    module = run_file(file)
    own = {
        each
        for each in vars(module).values()
        if isinstance(each, type)
        and issubclass(each, Effect)
        and each.__module__ == module.__name__
    }
    if len(own) != 1:
        raise AssetgenError(f"{file} must hold one subclass of Effect, but holds {len(own)}.")
    return own.pop()
