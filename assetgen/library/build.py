"""Starts a library build. It imports little, so that workers load while this process does."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from assetgen.core.limits import TIMEOUT
from assetgen.core.paths import OUTPUTS, typed_path
from assetgen.library.execute.capacity import default_workers
from assetgen.library.execute.worker import Workers, started_workers
from assetgen.library.plan.document import LibraryLike, read_document

if TYPE_CHECKING:
    from assetgen.library.job import LibraryResult


def build_library(
    library: LibraryLike,
    out: Path | str | None = None,
    *,
    jobs: int | str | None = None,
    scheduler: str | None = None,
    timeout: float | str = TIMEOUT,
    preview: bool = True,
    loops: bool = False,
    compact: bool = False,
    prune: bool = False,
    force: bool = False,
    dry_run: bool = False,
    progress: TextIO | None = None,
    owner: str | None = None,
) -> "LibraryResult":
    """Builds what is out of date in `out`, from a TOML file or a dict of the same shape.

    An asset that fails stops no other, and is in the result's `failures`. `progress` is a stream
    to report to. `owner` tells apart dicts that share a folder, so that each prunes only its own.
    `compact` is as for `build`, and also stores each image once for the whole library.
    """
    document = read_document(library)
    default = Path(OUTPUTS, document.file.stem if document.file else "library")
    folder = default if out is None else typed_path(out)
    builds_all_here = not (scheduler or dry_run) and _is_empty(folder)
    with _early_workers(jobs, document.least_assets if builds_all_here else 0) as started:
        from assetgen.library.run import run_library

        return run_library(
            document,
            folder,
            started,
            jobs=jobs,
            scheduler=scheduler,
            timeout=timeout,
            preview=preview,
            loops=loops,
            compact=compact,
            prune=prune,
            force=force,
            dry_run=dry_run,
            progress=progress,
            owner=owner,
        )


@contextmanager
def _early_workers(jobs: int | str | None, assets: int) -> Iterator[Workers | None]:
    """All the workers, if there is sure to be work for each. Otherwise the survey starts them."""
    # `jobs` is not validated yet, so a mistake in it must not flood the machine.
    usual = default_workers() if assets else 0
    count = usual if jobs is None else int(jobs) if str(jobs).isdecimal() else 0
    if 0 < count <= min(assets, usual):
        with closing(started_workers(count)) as workers:
            yield workers
    else:
        yield None


def _is_empty(folder: Path) -> bool:
    try:
        with os.scandir(folder) as entries:
            return not any(entries)
    except (OSError, ValueError):
        return not os.path.lexists(folder)
