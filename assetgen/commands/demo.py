"""Builds every stock recipe."""

from collections.abc import Callable
from pathlib import Path

from assetgen.authoring.discovery import STOCK, files_in
from assetgen.commands.build import OUTPUTS, Bundle, build


def demo(
    out: Path | str = OUTPUTS,
    *,
    preview: bool = True,
    force: bool = False,
    dry_run: bool = False,
    on_built: Callable[[Bundle], None] = lambda bundle: None,
) -> list[Bundle]:
    """One bundle in `out` for each stock recipe, with its defaults."""
    bundles = []
    for file in files_in(STOCK).values():
        bundles.append(build(file, out=out, preview=preview, force=force, dry_run=dry_run))
        on_built(bundles[-1])
    return bundles
