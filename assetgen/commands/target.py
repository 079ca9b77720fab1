"""What `render` and `view` are pointed at: a recipe, a model file, a saved bundle or an asset."""

from pathlib import Path

from assetgen.asset import Asset, Light
from assetgen.authoring.discovery import RecipeLike
from assetgen.authoring.project import RECIPES
from assetgen.authoring.settings import Settings, by_key, controls_of, parse_settings
from assetgen.commands.libraries import require_one_asset
from assetgen.commands.make import adjusted, order
from assetgen.core.errors import AssetgenError
from assetgen.formats.models.loading import load_model
from assetgen.formats.models.opening import FORMATS
from assetgen.renderer.view import Camera


def subject(
    target: RecipeLike | Asset, seed: int | str | None, settings: Settings | None
) -> tuple[Asset, Settings]:
    require_one_asset(target)
    camera = list(by_key(Camera).values())
    if isinstance(target, str | Path) and is_model(target):
        target = load_model(target)
    elif isinstance(target, str | Path) and is_bundle(target):
        from assetgen.commands.levels import with_its_level

        target = with_its_level(target)
    if not isinstance(target, Asset):
        job = order(target, 0 if seed is None else seed, settings, *camera)
        return job.run(), job.settings
    fixed = [key for key in settings or {} if "." not in key and key != Light.group]
    fixed += ["seed"] * (seed is not None)
    if fixed:
        raise AssetgenError(
            f"This asset is built already, so {fixed[0]} cannot change. "
            "Render its recipe, or set only effect controls such as wind.speed."
        )
    parsed = parse_settings(settings, [*camera, *controls_of(target).values()])
    return adjusted(target, parsed), parsed


def is_model(target: Path | str) -> bool:
    path = Path(target)
    return path.suffix.lower().removeprefix(".") in FORMATS and not path.is_dir()


def is_bundle(target: Path | str) -> bool:
    """A bare recipe name means the recipe, even beside a folder of that name; `./name` does not."""
    path = Path(target)
    if is_model(path):
        return False
    if path.suffix.lower() == ".py" or (isinstance(target, str) and RECIPES.find(target)):
        return False
    return path.exists() or str(target) != path.name
