"""Runs a task from a bare clone, setting up `.venv` first: `python3 run.py demo`."""

import hashlib
import importlib.util
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Written after an install succeeds, so a failed or interrupted one is tried again.
STAMP = VENV / "assetgen-installed"
OLDEST = (3, 11)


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
    pip = (PYTHON, "-P", "-m", "pip", "--disable-pip-version-check")
    if not (PYTHON.exists() and succeeds(*pip, "--version", quiet=True)):
        make_venv()
    project = f"{ROOT}[{','.join(sorted(extras))}]"
    if not succeeds(*pip, "install", "--quiet", "--editable", project):
        sys.exit("The install failed; pip says why above. Put that right and run this again.")
    STAMP.write_text(" ".join([wanted, *sorted(extras)]))


def main() -> int:
    if sys.version_info < OLDEST:
        sys.exit(
            f"assetgen needs Python {OLDEST[0]}.{OLDEST[1]} or newer, and this is "
            f"{sys.version.split()[0]}. Run run.py with a newer one."
        )
    # The benchmarks' peers are large, so only that task installs them.
    task = next((word for word in sys.argv[1:] if not word.startswith("-")), None)
    set_up({"dev", "bench"} if task == "bench" else {"dev"})
    # The working folder stays the user's, so that relative paths mean what they say.
    invoke = [str(PYTHON), "-P", "-m", "invoke", "--search-root", str(ROOT)]
    typed = f"{Path(sys.executable).name.removesuffix('.exe')} {sys.argv[0]}"
    arguments = sys.argv[1:] if sys.argv[1:] not in ([], ["--help"], ["-h"]) else ["--list"]
    return subprocess.call([*invoke, *arguments], env={**os.environ, "ASSETGEN_TYPED_AS": typed})


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
