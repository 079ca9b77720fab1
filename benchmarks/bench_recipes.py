"""Every stock recipe, `windmap`, `apply` and `dress`, in seconds an asset.

It prints a Markdown table. docs/performance.md lists the `BENCH_` variables that set it up.
"""

import fnmatch
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from assetgen.authoring.discovery import files_in
from assetgen.authoring.folders import STOCK
from benchmarks.subjects import COMMANDS, tenfold, write_model

HEADS = {"api": "API", "cold": "Cold", "library": "Library", "peak": "Peak MB"}
LARGE = "_x10"


def setting(name, default):
    return os.environ.get(f"BENCH_{name}", default)


def chosen_rows():
    rows = [name + size for name in (*files_in(STOCK), *COMMANDS) for size in ("", LARGE)]

    def matching(patterns):
        found = {each: fnmatch.filter(rows, each) for each in filter(None, patterns.split(","))}
        for pattern in (each for each in found if not found[each]):
            sys.exit(f"No row is called {pattern}. They are {', '.join(rows)}.")
        return set().union(*found.values())

    return sorted(matching(setting("ROWS", "*")) - matching(setting("SKIP", "")), key=rows.index)


def measured(title, job, folder):
    name, large = title.removesuffix(LARGE), title.endswith(LARGE)
    if name in COMMANDS:
        write_model(name, 10 if large else 1, job["seed"], model := Path(folder, f"{title}.glb"))
        subject = name, {}, str(model)
    else:
        subject = name, tenfold(name) if large else {}, None
    words = [sys.executable, "-m", "benchmarks.row", json.dumps(job | {"subject": subject})]
    done = subprocess.run(words, stdout=subprocess.PIPE, check=False)
    return None if done.returncode else json.loads(done.stdout)


def cell(column, value):
    if value is None:
        return ""
    return f"{value:.{0 if column == 'peak' else 3 if value < 0.1 else 2 if value < 10 else 1}f}"


def print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def run():
    job = {
        "ways": setting("WAYS", "api,cold,library").split(","),
        "repeats": int(setting("REPEATS", "3")),
        "seed": int(setting("SEED", "7001")),
        "preview": setting("PREVIEW", "0") == "1",
        "clock": setting("CLOCK", "wall"),
    }
    if not {*job["ways"]} <= {"api", "cold", "library"} or job["clock"] not in ("wall", "cpu"):
        sys.exit("BENCH_WAYS takes api, cold and library, and BENCH_CLOCK takes wall or cpu.")
    columns = [each for each in HEADS if each.replace("peak", "cold") in job["ways"]]
    rows, failed = chosen_rows(), []
    print_row("Job", *(HEADS[each] + size for size in ("", " x10") for each in columns))
    print_row("---", *["--:"] * 2 * len(columns))
    with tempfile.TemporaryDirectory() as folder:
        for name in dict.fromkeys(title.removesuffix(LARGE) for title in rows):
            cells = []
            for title in (name, name + LARGE):
                row = measured(title, job, folder) if title in rows else {}
                failed += [title] * (row is None)
                cells += ["failed" if row is None else cell(c, row.get(c)) for c in columns]
            print_row(f"`{name}`", *cells)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}.")
