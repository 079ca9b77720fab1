"""The commands that write one bundle."""

import inspect
from collections.abc import Callable
from typing import Any

from invoke import Context, Task

import assetgen
from assetgen import AssetgenError, Bundle
from assetgen.cli import printing, texts
from assetgen.cli.plumbing import command, split_settings
from assetgen.core.paths import OUTPUTS

_UP = "The file's up axis: y or z (default: its format's)."
_SCALE = "Metres in one of the file's units, such as 0.01 for centimetres."


def _writes_bundle(**help: str) -> Callable[[Callable[..., Bundle]], "Task[Any]"]:
    """Adds the options that all of these share. The body gets them as `build`'s keywords."""

    def decorate(body: Callable[..., Bundle]) -> "Task[Any]":
        def task(
            c: Context,
            *,
            set_: list[str] | None = None,
            name: str | None = None,
            out: str = OUTPUTS,
            engine: list[str] | None = None,
            preview: bool = True,
            compact: bool = False,
            no_compact: bool = False,
            force: bool = False,
            dry: bool = False,
            **own: Any,
        ) -> None:
            if compact and no_compact:
                raise AssetgenError("Give --compact or --no-compact, not both.")
            bundle = body(
                **own,
                settings=split_settings(set_),
                name=name,
                out=out,
                engines=engine or (),
                preview=preview,
                compact=compact if compact or no_compact else None,
                force=force,
                dry_run=dry,
            )
            printing.bundle(bundle, dry)

        # invoke makes the options from the signature.
        context, *shared, _ = inspect.signature(task).parameters.values()
        *own, _ = inspect.signature(body).parameters.values()
        task.__signature__ = inspect.Signature([context, *own, *shared])  # type: ignore[attr-defined]
        task.__name__, task.__doc__ = body.__name__, body.__doc__
        return command(
            out=texts.OUT,
            engine=texts.ENGINE,
            preview=texts.PREVIEW,
            compact=texts.COMPACT,
            no_compact=texts.NO_COMPACT,
            force=texts.FORCE,
            **help,
        )(task)

    return decorate


@_writes_bundle(
    recipe="A recipe's name, or a .py file.",
    seed=texts.SEED,
    set_=texts.SET,
    name="Name of the bundle (default: the recipe's).",
    walk=texts.WALK,
)
def build(recipe: str, seed: str = "0", walk: bool = False, **shared: Any) -> Bundle:
    """Build one recipe into the bundle OUT/NAME: build RECIPE [options]."""
    return assetgen.build(recipe, seed=seed, walk=walk, **shared)


@_writes_bundle(
    mesh="A GLB, glTF, FBX, OBJ, PLY or STL file. It is never changed.",
    mode="surface (default), height, hanging (from its top) or keep (its own windmap).",
    hanging="A material or node that hangs, repeatable.",
    still="A material or node that must not move, repeatable.",
    up=_UP,
    scale=_SCALE,
    set_="KEY=VALUE, repeatable: a control such as wind.bend_strength=0.2.",
    name="Name of the bundle (default: the file's).",
)
def windmap(
    mesh: str,
    mode: str = "surface",
    hanging: list[str] | None = None,
    still: list[str] | None = None,
    up: str | None = None,
    scale: str = "1",
    **shared: Any,
) -> Bundle:
    """Give your own mesh wind weights, as a bundle: windmap MESH [options]."""
    return assetgen.windmap(
        mesh, mode=mode, hanging=hanging or (), still=still or (), up=up, scale=scale, **shared
    )


@_writes_bundle(
    effect="moss, snow, sand, grid, water, or an effect of your own.",
    mesh="A model file, or a bundle to add to. It is never changed.",
    on="A material or node that gets the effect, repeatable (default: all).",
    up=_UP,
    scale=_SCALE,
    set_="KEY=VALUE, repeatable: a control such as snow.amount=0.8.",
    name="Name of the bundle (default: the file's or the bundle's, and _EFFECT).",
)
def apply(
    effect: str,
    mesh: str,
    on: list[str] | None = None,
    up: str | None = None,
    scale: str = "1",
    **shared: Any,
) -> Bundle:
    """Put an effect on your own model, as a bundle: apply EFFECT MESH [options]."""
    return assetgen.apply(effect, mesh, on=on or (), up=up, scale=scale, **shared)


@_writes_bundle(
    level="A model file, a bundle's folder, or a recipe such as terrain. It is never changed.",
    rules="meadow, forest, marsh, desert, one of your own in rules/, or a .toml file.",
    on="A material or node that is ground, repeatable (default: what looks like ground).",
    avoid="A material or node that is not ground, repeatable.",
    up=_UP,
    scale=_SCALE,
    seed=texts.SEED,
    set_="KEY=VALUE, repeatable: season=autumn, a layer's key (grass.density=40) or a control.",
    name="Name of the bundle (default: the level's, and _planting).",
    walk=texts.WALK,
)
def dress(
    level: str,
    rules: str | None = None,
    on: list[str] | None = None,
    avoid: list[str] | None = None,
    up: str | None = None,
    scale: str = "1",
    seed: str = "0",
    walk: bool = False,
    **shared: Any,
) -> Bundle:
    """Plant your own level, as a bundle: dress LEVEL --rules NAME [options]."""
    if rules is None:
        raise AssetgenError("dress needs --rules NAME, such as --rules meadow.")
    shared |= {"on": on or (), "avoid": avoid or (), "up": up, "scale": scale}
    return assetgen.dress(level, rules, seed=seed, walk=walk, **shared)
