"""Builds every stock recipe."""

from pathlib import Path
from typing import TextIO

from assetgen.authoring.discovery import files_in
from assetgen.authoring.folders import STOCK
from assetgen.commands.build import OUTPUTS
from assetgen.library.result import LibraryResult
from assetgen.library.run import build_library


def demo(
    out: Path | str = OUTPUTS,
    *,
    preview: bool = True,
    force: bool = False,
    dry_run: bool = False,
    progress: TextIO | None = None,
) -> LibraryResult:
    """A library in `out` with one bundle for each stock recipe, under the recipe's name."""
    # The scene takes far the longest, so it starts first and no core waits for it at the end.
    files = sorted(files_in(STOCK).values(), key=lambda file: file.stem != "pond")
    assets = [{"recipe": file, "numbered": False} for file in files]
    return build_library(
        {"assets": assets},
        out,
        preview=preview,
        loops=preview,
        force=force,
        dry_run=dry_run,
        progress=progress,
        owner="demo",
    )
