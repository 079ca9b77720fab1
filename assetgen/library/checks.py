"""Measures a bundle, or every bundle of a library."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from assetgen.bundle.checks import report as checks
from assetgen.bundle.checks.finding import Finding
from assetgen.bundle.checks.report import Report
from assetgen.commands.libraries import folder_meant, require_one_asset
from assetgen.core.errors import AssetgenError
from assetgen.library import index
from assetgen.library.index import Entry


def check(path: Path | str) -> Report:
    """Checks a bundle or a library. A library's report has only faults and a count."""
    folder = folder_meant(path)
    if not index.is_library(folder):
        require_one_asset(path)
        return checks.check(path)
    entries = index.read_index(folder).assets
    faults = [found for entry in entries if (found := list(_faults(folder / entry.name, entry)))]
    sound = f"{len(entries) - len(faults):,} of {len(entries):,} are sound"
    counted = [Finding("bundles", index.FILE, sound, ok=bool(entries))]
    return Report(folder, [fault for found in faults for fault in found] + counted)


def _faults(folder: Path, entry: Entry) -> Iterator[Finding]:
    try:
        for fault in checks.check(folder).faults:
            yield replace(fault, subject=f"{entry.name}: {fault.subject}")
        if not index.has_digest(folder, entry.digest):
            yield Finding("index", entry.name, "is not the bundle that was indexed", ok=False)
    except AssetgenError as error:
        yield Finding("readable files", entry.name, str(error), ok=False)
