"""A library of every stock recipe."""

from pathlib import Path
from typing import TextIO

from assetgen.authoring.discovery import files_in
from assetgen.authoring.folders import STOCK
from assetgen.core.paths import OUTPUTS
from assetgen.library.build import build_library
from assetgen.library.job import LibraryResult


def demo(
    out: Path | str = OUTPUTS,
    *,
    preview: bool = True,
    force: bool = False,
    dry_run: bool = False,
    progress: TextIO | None = None,
) -> LibraryResult:
    """Builds a library in `out` with one bundle for each stock recipe, named after it."""
    # Scenes take far the longest, so they start first and no core waits for one at the end.
    files = sorted(
        files_in(STOCK).values(), key=lambda file: file.stem not in ("pond", "river", "valley")
    )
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
