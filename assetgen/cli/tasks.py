"""The user's commands. Values arrive as text, and the functions behind them parse it."""

import sys

from invoke import Context, Exit

import assetgen
from assetgen.cli import printing
from assetgen.cli.plumbing import command, split_settings
from assetgen.commands.build import OUTPUTS
from assetgen.core.limits import TIMEOUT
from assetgen.renderer.view import MODES

_SET = "KEY=VALUE, repeatable: a recipe's parameter, or a control such as wind.speed=2."
_SEED = "Picks the random choices (default 0)."
_OUT = f"Folder that receives bundles (default {OUTPUTS})."
_PREVIEW = "Draw preview.png and preview.webp. Without them no GL is needed."
_ENGINE = (
    "three, godot or unity, repeatable: adds its shaders, materials and scripts. "
    "A bundle keeps the engines that it has, unless one of these is none."
)
_COMPACT = "For shipping: keep only what the engines read, as small as they can read it."
_NO_COMPACT = "Make a compact bundle whole. Otherwise a rebuild keeps it compact."
_WALK = "Add a Godot scene to walk in, and make OUT a project unless it is in one."
_FORCE = "Replace files that were edited, or that assetgen did not write, and keep a copy of each."


@command(out=_OUT, preview=_PREVIEW, force=_FORCE)
def demo(
    c: Context, out: str = OUTPUTS, preview: bool = True, force: bool = False, dry: bool = False
) -> None:
    """Build every stock recipe, with previews."""
    result = assetgen.demo(out, preview=preview, force=force, dry_run=dry, progress=sys.stdout)
    _finish(result, dry, prune=False)


@command(
    file="A TOML file, or `starter` for the stock pack.",
    out=f"Folder that receives the library (default {OUTPUTS}/ and the file's name).",
    jobs="Number of workers (default: one a core, as memory allows).",
    scheduler="Address of a Dask scheduler to build on.",
    timeout=f"Seconds after which one asset fails (default {TIMEOUT:g}).",
    preview="Draw a still of each asset. Without them no GL is needed.",
    loops="Draw loops too.",
    compact=_COMPACT,
    prune="Remove the bundles that the file no longer lists.",
    force=_FORCE,
    dry_run="The same as --dry: list what would be built, and why.",
)
def library(
    c: Context,
    file: str,
    out: str | None = None,
    jobs: str | None = None,
    scheduler: str | None = None,
    timeout: str = f"{TIMEOUT:g}",
    preview: bool = True,
    loops: bool = False,
    compact: bool = False,
    prune: bool = False,
    force: bool = False,
    dry_run: bool = False,
    dry: bool = False,
) -> None:
    """Build what is out of date among a file's assets: library FILE.toml [options]."""
    result = assetgen.build_library(
        file,
        out,
        jobs=jobs,
        scheduler=scheduler,
        timeout=timeout,
        preview=preview,
        loops=loops,
        compact=compact,
        prune=prune,
        force=force,
        dry_run=dry or dry_run,
        progress=sys.stdout,
    )
    _finish(result, dry or dry_run, prune)


def _finish(result: "assetgen.LibraryResult", dry: bool, prune: bool) -> None:
    printing.library(result, dry, prune)
    if not result.ok:
        raise Exit(code=1)


@command(name="Show this recipe's parameters and effect controls.")
def recipes(c: Context, name: str | None = None) -> None:
    """List the recipes, or one recipe's parameters."""
    if name is None:
        printing.recipes(assetgen.recipes())
    else:
        recipe = assetgen.load_recipe(name)
        printing.parameters(recipe, assetgen.settings_of(recipe))


def _compact(compact: bool, no_compact: bool) -> bool | None:
    if compact and no_compact:
        raise assetgen.AssetgenError("Give --compact or --no-compact, not both.")
    return compact if compact or no_compact else None


@command(
    recipe="A recipe's name, or a .py file.",
    seed=_SEED,
    set_=_SET,
    name="Name of the bundle (default: the recipe's).",
    out=_OUT,
    engine=_ENGINE,
    preview=_PREVIEW,
    compact=_COMPACT,
    no_compact=_NO_COMPACT,
    walk=_WALK,
    force=_FORCE,
)
def build(
    c: Context,
    recipe: str,
    seed: str = "0",
    set_: list[str] | None = None,
    name: str | None = None,
    out: str = OUTPUTS,
    engine: list[str] | None = None,
    preview: bool = True,
    compact: bool = False,
    no_compact: bool = False,
    walk: bool = False,
    force: bool = False,
    dry: bool = False,
) -> None:
    """Build one recipe into the bundle OUT/NAME: build RECIPE [options]."""
    bundle = assetgen.build(
        recipe,
        seed=seed,
        settings=split_settings(set_),
        name=name,
        out=out,
        engines=engine or (),
        preview=preview,
        compact=_compact(compact, no_compact),
        walk=walk,
        force=force,
        dry_run=dry,
    )
    printing.bundle(bundle, dry)


@command(
    mesh="A GLB, glTF, OBJ, PLY or STL file. It is never changed.",
    mode="surface (default), height, hanging (from its top) or keep (its own windmap).",
    hanging="A material or node that hangs, repeatable.",
    still="A material or node that must not move. Repeatable.",
    up="The file's up axis: y or z (default: its format's).",
    scale="Metres in one of the file's units, such as 0.01 for centimetres.",
    set_="KEY=VALUE, repeatable: a control such as wind.bend_strength=0.2.",
    name="Name of the bundle (default: the file's).",
    out=_OUT,
    engine=_ENGINE,
    preview=_PREVIEW,
    compact=_COMPACT,
    no_compact=_NO_COMPACT,
    force=_FORCE,
)
def windmap(
    c: Context,
    mesh: str,
    mode: str = "surface",
    hanging: list[str] | None = None,
    still: list[str] | None = None,
    up: str | None = None,
    scale: str = "1",
    set_: list[str] | None = None,
    name: str | None = None,
    out: str = OUTPUTS,
    engine: list[str] | None = None,
    preview: bool = True,
    compact: bool = False,
    no_compact: bool = False,
    force: bool = False,
    dry: bool = False,
) -> None:
    """Give your own mesh wind weights, as a bundle: windmap MESH [options]."""
    bundle = assetgen.windmap(
        mesh,
        mode=mode,
        hanging=hanging or (),
        still=still or (),
        up=up,
        scale=scale,
        settings=split_settings(set_),
        name=name,
        out=out,
        engines=engine or (),
        preview=preview,
        compact=_compact(compact, no_compact),
        force=force,
        dry_run=dry,
    )
    printing.bundle(bundle, dry)


@command(
    effect="moss, snow, sand, grid, water, or an effect of your own.",
    mesh="A model file, or a bundle to add to. It is never changed.",
    on="A material or node that gets the effect, repeatable (default: all).",
    up="The file's up axis, y or z (default: its format's).",
    scale="Metres in one of the file's units (default 1).",
    set_="KEY=VALUE, repeatable: a control such as snow.amount=0.8.",
    name="Name of the bundle (default: the file's, or BUNDLE_EFFECT).",
    out=_OUT,
    engine=_ENGINE,
    preview=_PREVIEW,
    compact=_COMPACT,
    no_compact=_NO_COMPACT,
    force=_FORCE,
)
def apply(
    c: Context,
    effect: str,
    mesh: str,
    on: list[str] | None = None,
    up: str | None = None,
    scale: str = "1",
    set_: list[str] | None = None,
    name: str | None = None,
    out: str = OUTPUTS,
    engine: list[str] | None = None,
    preview: bool = True,
    compact: bool = False,
    no_compact: bool = False,
    force: bool = False,
    dry: bool = False,
) -> None:
    """Put an effect on your own model, as a bundle: apply EFFECT MESH [options]."""
    bundle = assetgen.apply(
        effect,
        mesh,
        on=on or (),
        up=up,
        scale=scale,
        settings=split_settings(set_),
        name=name,
        out=out,
        engines=engine or (),
        preview=preview,
        compact=_compact(compact, no_compact),
        force=force,
        dry_run=dry,
    )
    printing.bundle(bundle, dry)


@command(
    level="A model file, a bundle's folder, or a recipe such as terrain. It is never changed.",
    rules="meadow, forest, marsh, desert, one of your own in rules/, or a .toml file.",
    on="A material or node that is ground, repeatable (default: what looks like ground).",
    avoid="A material or node that is not ground, repeatable.",
    up="The file's up axis: y or z (default: the format's).",
    scale="Metres in one of the file's units (default 1).",
    seed=_SEED,
    set_="KEY=VALUE, repeatable: season=autumn, a layer's key (grass.density=40) or a control.",
    name="Name of the bundle (default: the level's, and _planting).",
    out=_OUT,
    engine=_ENGINE,
    preview=_PREVIEW,
    compact=_COMPACT,
    no_compact=_NO_COMPACT,
    walk=_WALK,
    force=_FORCE,
)
def dress(
    c: Context,
    level: str,
    rules: str | None = None,
    on: list[str] | None = None,
    avoid: list[str] | None = None,
    up: str | None = None,
    scale: str = "1",
    seed: str = "0",
    set_: list[str] | None = None,
    name: str | None = None,
    out: str = OUTPUTS,
    engine: list[str] | None = None,
    preview: bool = True,
    compact: bool = False,
    no_compact: bool = False,
    walk: bool = False,
    force: bool = False,
    dry: bool = False,
) -> None:
    """Plant your own level, as a bundle: dress LEVEL --rules NAME [options]."""
    if rules is None:
        raise assetgen.AssetgenError("dress needs --rules NAME, such as --rules meadow.")
    bundle = assetgen.dress(
        level,
        rules,
        on=on or (),
        avoid=avoid or (),
        up=up,
        scale=scale,
        seed=seed,
        settings=split_settings(set_),
        name=name,
        out=out,
        engines=engine or (),
        preview=preview,
        compact=_compact(compact, no_compact),
        walk=walk,
        force=force,
        dry_run=dry,
    )
    printing.bundle(bundle, dry)


@command(
    name="Name of the new recipe, species or rules.",
    effect="Also write a working effect to effects/NAME/, which the recipe wears.",
    species="Write no recipe, but a copy of this species to species/NAME.toml.",
    rules="Write no recipe, but a copy of these planting rules to rules/NAME.toml.",
)
def new(
    c: Context,
    name: str,
    effect: bool = False,
    species: str | None = None,
    rules: str | None = None,
    dry: bool = False,
) -> None:
    """Write a working recipe to recipes/NAME.py: new NAME [options]."""
    path = assetgen.new(name, effect=effect, species=species, rules=rules, dry_run=dry)
    if rules is not None:
        words = f'dress LEVEL --rules "{path.stem}"'
        printing.wrote(path, dry, f"Plant with it: {printing.binary()} {words}")
        return
    if effect:
        printing.wrote(path.parent.with_name("effects") / path.stem, dry)
    words = path.stem if species is None else f'tree --set "species={path.stem}"'
    printing.wrote(path, dry, f"Build it with: {printing.binary()} build {words}")


@command(
    target="A recipe's name, a .py file or a bundle's folder.",
    out="The file to write: .png or .jpg for a still, .webp for a loop.",
    time="Seconds on the wind's clock (default 0).",
    size="WIDTHxHEIGHT in pixels.",
    mode=f"One of {', '.join(MODES)}.",
    seed=_SEED,
    set_=f"{_SET} camera.azimuth=180 looks from behind.",
)
def render(
    c: Context,
    target: str,
    out: str | None = None,
    time: str = "0",
    size: str | None = None,
    mode: str = "shaded",
    seed: str | None = None,
    set_: list[str] | None = None,
    dry: bool = False,
) -> None:
    """Draw a still or a loop: render TARGET --out FILE [options]."""
    if out is None:
        raise assetgen.AssetgenError("render needs --out FILE, such as --out still.png.")
    settings = split_settings(set_)
    path = assetgen.render(
        target,
        out,
        time=time,
        size=size,
        mode=mode,
        seed=seed,
        settings=settings,
        dry_run=dry,
    )
    printing.wrote(path, dry)


@command(
    target="A recipe's name, a .py file, or the folder of a bundle or library.",
    rules="Take the target for a level, and plant it by these rules as dress does.",
    seed=_SEED,
    set_=_SET,
    out=f"Folder that receives exports and screenshots (default {OUTPUTS}).",
    engine=f"For exports: {_ENGINE}",
)
def view(
    c: Context,
    target: str,
    rules: str | None = None,
    seed: str | None = None,
    set_: list[str] | None = None,
    out: str = OUTPUTS,
    engine: list[str] | None = None,
) -> None:
    """Tune an asset in a window: view TARGET [options]."""
    settings = split_settings(set_)
    assetgen.view(
        target,
        rules=rules,
        seed=seed,
        settings=settings,
        out=out,
        engines=engine or (),
        program=printing.binary(),
    )


@command(path="The folder of a bundle or of a library.")
def check(c: Context, path: str) -> None:
    """Measure a bundle or a library, and exit with 1 on a fault: check PATH."""
    report = assetgen.check(path)
    printing.report(report)
    if not report.ok:
        raise Exit(code=1)


@command()
def doctor(c: Context) -> None:
    """Say which GL backend and device draw the previews, or how to get one."""
    print(f"assetgen {assetgen.__version__} on Python {sys.version.split()[0]}", flush=True)
    printing.device(assetgen.doctor())
