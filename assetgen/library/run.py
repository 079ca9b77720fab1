"""Runs a library build: plan, compare with the folder, build, then write index and gallery."""

import os
from pathlib import Path
from typing import Annotated, TextIO

from assetgen.bundle import manifest
from assetgen.bundle.storage.obstacles import (
    NOT_OURS,
    Obstacle,
    in_place_of,
    inputs_among,
    keep_copies,
    refuse,
)
from assetgen.bundle.storage.pool import tidy_pool
from assetgen.commands.build import require_folder
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import TIMEOUT
from assetgen.core.parameters import Parameter, param
from assetgen.engines import require_engine_to_compact_for
from assetgen.library import index
from assetgen.library.engine_files import engine_obstacles, write_engine_files
from assetgen.library.execute.capacity import cores
from assetgen.library.execute.executor import Executor
from assetgen.library.execute.worker import Workers
from assetgen.library.job import LibraryResult, Preview
from assetgen.library.plan.document import Document
from assetgen.library.plan.file import read_library
from assetgen.library.plan.jobs import Plan
from assetgen.library.plan.survey import Survey
from assetgen.library.progress import Progress
from assetgen.library.records.ledger import STATE, Ledger
from assetgen.library.records.ownership import owner_of
from assetgen.library.update import Update
from assetgen.renderer.backend import best_backend

_JOBS = Parameter("jobs", Annotated[int | None, param("Workers", 1, 1024)], None)
_TIMEOUT = Parameter("timeout", Annotated[float, param("For one asset", 0.1, 1e6, "s")], TIMEOUT)


def run_library(
    document: Document,
    folder: Path,
    started: Workers | None,
    *,
    jobs: int | str | None,
    scheduler: str | None,
    timeout: float | str,
    preview: bool,
    loops: bool,
    compact: bool,
    prune: bool,
    force: bool,
    dry_run: bool,
    progress: TextIO | None,
    owner: str | None,
) -> LibraryResult:
    """As `build_library`, with any workers that it has `started`."""
    workers, seconds = _JOBS.parse(jobs), _TIMEOUT.parse(timeout)
    if workers and scheduler:
        raise AssetgenError("A cluster has its own workers. Leave out --jobs or --scheduler.")
    if loops and (compact or not preview):
        other = "--compact" if compact else "--no-preview"
        raise AssetgenError(f"Loops are previews. Leave out --loops or {other}.")
    read, preview = read_library(document), preview and not compact
    if compact:
        require_engine_to_compact_for(read.engines)
    require_folder(folder)
    if (folder / manifest.FILE).exists() and not (folder / STATE).is_dir():
        raise AssetgenError(
            f"{folder} has a {manifest.FILE}, as a bundle has. Choose another --out."
        )
    kind: Preview = "loop" if loops else "still" if preview else "none"
    plan, shown = Plan(read, kind, force, folder, compact), Progress(progress)
    owner = f"<{owner}>" if owner else owner_of(read.file, folder)
    # A first run that is refused leaves no trace in a folder of the user's.
    if dry_run or (folder.is_dir() and not (folder / STATE).is_dir()):
        survey = Survey(plan, Ledger(folder, dry_run=True), owner)
        survey.find_unlisted()
        survey.find_stale()
        _refuse_obstacles(survey)
        if dry_run:
            write_engine_files(folder, read.engines, force, dry_run)
            return survey.result

    ledger = Ledger(folder)
    try:
        with ledger.locked(lambda: shown.say(f"Waiting for another run on {folder} to finish.")):
            survey = Survey(plan, ledger, owner)
            update = Update(survey)
            survey.find_unlisted()
            if first := survey.find_stale(enough=workers or cores()):
                with _executor(workers, scheduler, seconds, started) as executor:
                    executor.prepare(first)
                    if preview and not scheduler:
                        # No GL is one error, rather than a failure of every asset.
                        best_backend()
                    survey.find_stale()
                    _refuse_obstacles(survey)
                    _write_engine_files(survey)
                    shown.start(survey.stale_count)
                    update.build(executor, shown)
            elif survey.result.unlisted or force or _index_obstacles(ledger):
                _refuse_obstacles(survey)
            try:
                if not first:
                    _write_engine_files(survey)
                update.retire(prune)
                if first or prune:
                    tidy_pool(folder)
                _write_listing(survey, update.index())
            except AssetgenError:
                # A run with nothing to build has not looked yet, to stay quick.
                if not first:
                    _refuse_obstacles(survey)
                raise
    except OSError as error:
        raise AssetgenError(
            f"Cannot write {folder}: {error}. Finished bundles are kept, and the next run resumes."
        ) from error
    finally:
        shown.close()
    return survey.result


def _engines(survey: Survey) -> tuple[str, ...]:
    return tuple(sorted(set(survey.plan.library.engines).union(*survey.added_engines.values())))


def _refuse_obstacles(survey: Survey) -> None:
    """Raises one error that names every file of the user's that the run would replace."""
    from assetgen.library.gallery.writing import gallery_obstacles

    out, force = survey.out, survey.plan.force
    found = _index_obstacles(survey.ledger) + gallery_obstacles(out)
    found += engine_obstacles(out, _engines(survey))
    if found:
        found += inputs_among([each.path for each in found], survey.plan.library.files())
    found += survey.in_the_way()
    if not all(force and each.forcible for each in found):
        refuse(out, survey.edited() + found, force)
    if not survey.ledger.dry_run:
        survey.result.replaced += keep_copies(out, _index_obstacles(survey.ledger))


def _index_obstacles(ledger: Ledger) -> list[Obstacle]:
    """An index.json that is not ours. If there are records, it is ours even when damaged."""
    path = ledger.out / index.FILE
    if not os.path.lexists(path) or (ledger.has_records() and path.is_file()):
        return []
    try:
        index.read_index(ledger.out)
    except AssetgenError:
        return [in_place_of(path, NOT_OURS)]
    return []


def _write_engine_files(survey: Survey) -> None:
    force = survey.plan.force
    survey.result.replaced += write_engine_files(survey.out, _engines(survey), force, False)


def _write_listing(survey: Survey, listing: index.Index) -> None:
    from assetgen.library.gallery.writing import gallery_obstacles, write_gallery

    out, force = survey.out, survey.plan.force
    index.write_index(out, listing)
    if force or survey.stale_count:
        found = gallery_obstacles(out, listing.assets)
        refuse(out, found, force)
        survey.result.replaced += keep_copies(out, found)
    write_gallery(out, listing, force)


def _executor(
    workers: int | None, scheduler: str | None, timeout: float, started: Workers | None
) -> Executor:
    if scheduler:
        from assetgen.library.execute.cluster import DaskExecutor

        return DaskExecutor(scheduler, timeout=timeout)
    from assetgen.library.execute.local import LocalExecutor

    return LocalExecutor(workers, timeout, started)
