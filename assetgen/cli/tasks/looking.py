"""The commands that show or measure, and build no bundle."""

import sys

from invoke import Context, Exit

import assetgen
from assetgen.cli import printing, texts
from assetgen.cli.plumbing import command, split_settings
from assetgen.core.paths import OUTPUTS
from assetgen.renderer.view import MODES


@command(
    target="A recipe's name, a .py file, a model file or a bundle's folder.",
    out="The file to write: .png or .jpg for a still, .webp for a loop.",
    time="Seconds on the wind's clock (default 0).",
    size="WIDTHxHEIGHT in pixels.",
    mode=f"One of {', '.join(MODES)}.",
    seed=texts.SEED,
    set_=f"{texts.SET} camera.azimuth=180 looks from behind.",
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
    target="A recipe's name, a .py file, a model file, or the folder of a bundle or library.",
    rules="Take the target for a level, and plant it by these rules as dress does.",
    seed=texts.SEED,
    set_=texts.SET,
    out=f"Folder that receives exports and screenshots (default {OUTPUTS}).",
    engine=f"For exports: {texts.ENGINE}",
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
