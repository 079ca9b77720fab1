"""One run of a library, start to finish."""

from pathlib import Path
from typing import Annotated, TextIO

from assetgen.bundle import manifest
from assetgen.commands.build import OUTPUTS, require_folder
from assetgen.errors import AssetgenError
from assetgen.library import index
from assetgen.library.capacity import cores
from assetgen.library.engine_files import write_engine_files
from assetgen.library.executor import TIMEOUT, Executor
from assetgen.library.file import LibraryLike, read_library
from assetgen.library.job import Preview
from assetgen.library.ledger import STATE, Ledger
from assetgen.library.plan import Plan
from assetgen.library.progress import Progress
from assetgen.library.result import LibraryResult
from assetgen.library.update import Update, owner_of
from assetgen.parameters import Parameter, param
from assetgen.paths import typed_path
from assetgen.preview.backend import best_backend

_JOBS = Parameter("jobs", Annotated[int | None, param("Workers", 1, 1024)], None)
_TIMEOUT = Parameter("timeout", Annotated[float, param("For one asset", 0.1, 1e6, "s")], TIMEOUT)


def build_library(
    library: LibraryLike,
    out: Path | str | None = None,
    *,
    jobs: int | str | None = None,
    scheduler: str | None = None,
    timeout: float | str = TIMEOUT,
    preview: bool = True,
    loops: bool = False,
    prune: bool = False,
    force: bool = False,
    dry_run: bool = False,
    progress: TextIO | None = None,
    owner: str | None = None,
) -> LibraryResult:
    """Builds what is out of date in `out`, from a TOML file or a dict of the same shape.

    An asset that fails stops no other, and is in the result's `failures`. `progress` is a stream
    to report to. `owner` tells apart dicts that share a folder, so that each prunes only its own.
    """
    workers, seconds = _JOBS.parse(jobs), _TIMEOUT.parse(timeout)
    if workers and scheduler:
        raise AssetgenError("A cluster has its own workers. Leave out --jobs or --scheduler.")
    if loops and not preview:
        raise AssetgenError("Loops are previews. Leave out --loops or --no-preview.")
    read = read_library(library)
    default = Path(OUTPUTS, read.file.stem if read.file else "library")
    folder = default if out is None else typed_path(out)
    _require_room(folder, force)

    from assetgen.library.gallery import require_own_page, write_gallery

    require_own_page(folder, force)
    kind: Preview = "loop" if loops else "still" if preview else "none"
    ledger, shown = Ledger(folder), Progress(progress)
    owner = f"<{owner}>" if owner else owner_of(read.file, folder)
    update = Update(Plan(read, kind, force), ledger, owner, dry_run)
    if dry_run:
        write_engine_files(folder, read.engines, force, dry_run)
        update.survey()
        update.find_unlisted()
        return update.result

    try:
        with ledger.locked(lambda: shown.say(f"Waiting for another run on {folder} to finish.")):
            write_engine_files(folder, read.engines, force, dry_run)
            update.find_unlisted()
            if first := update.survey(enough=workers or cores()):
                with _executor(workers, scheduler, seconds) as executor:
                    executor.prepare(first)
                    if preview and not scheduler:
                        # No GL is one error, rather than a failure of every asset.
                        best_backend()
                    shown.start(update.survey())
                    update.build(executor, shown)
            update.retire(prune)
            listing = update.index()
            index.write_index(folder, listing)
            write_gallery(folder, listing, force)
    except OSError as error:
        raise AssetgenError(
            f"Cannot write {folder}: {error}. Finished bundles are kept, and the next run resumes."
        ) from error
    finally:
        shown.clear()
    return update.result


def _executor(workers: int | None, scheduler: str | None, timeout: float) -> Executor:
    if scheduler:
        from assetgen.library.cluster import DaskExecutor

        return DaskExecutor(scheduler, timeout=timeout)
    from assetgen.library.local import LocalExecutor

    return LocalExecutor(workers, timeout=timeout)


def _require_room(folder: Path, force: bool) -> None:
    require_folder(folder)
    if (folder / manifest.FILE).exists() and not (folder / STATE).is_dir():
        raise AssetgenError(
            f"{folder} has a {manifest.FILE}, as a bundle has. Choose another --out."
        )
    taken = [name for name in (index.FILE, "index.html") if (folder / name).exists()]
    if taken and not force and not (folder / STATE).is_dir():
        try:
            index.read_index(folder)
        except AssetgenError:
            raise AssetgenError(
                f"Building into {folder} would overwrite {', '.join(taken)} (not written by "
                "assetgen).\nMove what you want to keep, or pass --force."
            ) from None
