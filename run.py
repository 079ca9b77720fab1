"""Runs a task from a bare clone, setting up `.venv` first: `python3 run.py demo`."""

import hashlib
import importlib.util
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Written after an install succeeds, so a failed or interrupted one is tried again.
STAMP = VENV / "assetgen-installed"
OLDEST = (3, 11)
DEV = {"dev", "dask", "viewer"}
# A task installs only what it needs: some systems have no wheel of the viewer's imgui-bundle.
EXTRAS = {"view": {"viewer"}, "test": DEV, "lint": DEV, "docs": DEV, "bench": {*DEV, "bench"}}


def succeeds(*command: object, quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else sys.stderr
    return subprocess.call(list(map(str, command)), stdout=output, stderr=output) == 0


def make_venv() -> None:
    if not all(map(importlib.util.find_spec, ("venv", "ensurepip"))):
        sys.exit(
            "This Python cannot make a virtual environment: it lacks venv or ensurepip.\n"
            "On Debian and Ubuntu: apt install python3-venv"
        )
    if not succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit(f"Could not make {VENV}. If it is there, delete it and try again.")


def set_up(extras: set[str]) -> None:
    # An editable install points at this folder, so a moved checkout needs a new one.
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = STAMP.read_text().split() if PYTHON.exists() and STAMP.exists() else []
    if {wanted, *extras} <= set(stamp):
        return
    print(f"Setting up {VENV}. The first time takes a minute or two.", file=sys.stderr, flush=True)
    # An extra that fails to install leaves a good environment good.
    if wanted not in stamp:
        STAMP.unlink(missing_ok=True)
        stamp = []
    pip = (PYTHON, "-P", "-m", "pip", "--disable-pip-version-check")
    if not (PYTHON.exists() and succeeds(*pip, "--version", quiet=True)):
        make_venv()
        stamp = []
    project = f"{ROOT}[{','.join(sorted(extras))}]" if extras else ROOT
    if not succeeds(*pip, "install", "--quiet", "--editable", project):
        sys.exit("The install failed; pip says why above. Put that right and run this again.")
    STAMP.write_text(" ".join(sorted({wanted, *stamp, *extras})))


def extras_for(words: list[str]) -> set[str]:
    task = next((word for word in words if not word.startswith("-")), "")
    on_cluster = any(word.startswith("--scheduler") for word in words)
    return EXTRAS.get(task, set()) | ({"dask"} if on_cluster else set())


def typed_as() -> str:
    """How the commands that we print should start."""
    script = sys.argv[0]
    if os.name != "nt":
        script = shlex.quote(script)
    elif not re.fullmatch(r"[\w.:/\\-]+", script):
        script = f'"{script}"'
    return f"{Path(sys.executable).name.removesuffix('.exe')} {script}"


def main() -> int:
    if sys.version_info < OLDEST:
        sys.exit(
            f"assetgen needs Python {OLDEST[0]}.{OLDEST[1]} or newer, and this is "
            f"{sys.version.split()[0]}. Run run.py with a newer one."
        )
    # Printed commands may start with this, for PowerShell. cmd passes it on.
    words = sys.argv[2:] if sys.argv[1:2] == ["--%"] else sys.argv[1:]
    set_up(extras_for(words))
    # The working folder stays the user's, so that relative paths mean what they say.
    invoke = [str(PYTHON), "-P", "-m", "invoke", "--search-root", str(ROOT)]
    # invoke would take it for the first of two positional arguments, and miss the second.
    words = words[::-1] if words[1:] in (["--help"], ["-h"]) else words
    arguments = words if words not in ([], ["--help"], ["-h"]) else ["--list"]
    environment = {**os.environ, "ASSETGEN_TYPED_AS": typed_as()}
    return subprocess.call([*invoke, *arguments], env=environment)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
