"""The commands that build many bundles."""

import sys

from invoke import Context, Exit

import assetgen
from assetgen.cli import printing, texts
from assetgen.cli.plumbing import command
from assetgen.core.limits import TIMEOUT
from assetgen.core.paths import OUTPUTS


@command(out=texts.OUT, preview=texts.PREVIEW, force=texts.FORCE)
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
    compact=texts.COMPACT,
    prune="Remove the bundles that the file no longer lists.",
    force=texts.FORCE,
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
