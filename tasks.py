"""The user's commands, and those for working on assetgen itself."""

import subprocess
import sys
from pathlib import Path

from invoke import Collection, Context, Exit

from assetgen.cli import tasks
from assetgen.cli.plumbing import command

ROOT = Path(__file__).parent
# import-linter has no `python -m`, and its script need not be on PATH.
_LINT_IMPORTS = "from importlinter.cli import lint_imports_command as main; main()"


def _python(*runs: list[str], dry: bool) -> None:
    """Runs each in the checkout, even after one has failed."""
    codes = []
    for arguments in runs:
        print("python", subprocess.list2cmdline(arguments), flush=True)
        if not dry:
            codes.append(subprocess.call([sys.executable, *arguments], cwd=ROOT))
    if any(codes):
        raise Exit(code=1)


@command(
    only="A test file or folder, from the checkout's root.",
    quick="Leave out the tests that are marked slow.",
)
def test(c: Context, only: str | None = None, quick: bool = False, dry: bool = False) -> None:
    """Run the tests. Those that need a missing program are skipped, except in CI."""
    arguments = ["-m", "pytest", *([only] if only else [])]
    arguments += ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadgroup"]
    arguments += ["--no-loadscope-reorder"]
    if quick:
        arguments += ["-m", "not slow and not unity and not blender and not thorough"]
    _python(arguments, dry=dry)


@command()
def lint(c: Context, dry: bool = False) -> None:
    """Check style, formatting, types and the order of imports between packages."""
    ruff = ["-m", "ruff"]
    _python(
        [*ruff, "check"],
        [*ruff, "format", "--check"],
        ["-m", "mypy"],
        ["-c", _LINT_IMPORTS],
        dry=dry,
    )


@command(only="The name of one benchmark.")
def bench(c: Context, only: str | None = None, dry: bool = False) -> None:
    """Time assetgen beside its peers."""
    _python(["-m", "benchmarks", *([only] if only else [])], dry=dry)


@command(only="tables, screenshots or pictures.")
def docs(c: Context, only: str | None = None, dry: bool = False) -> None:
    """Regenerate the manual's tables and pictures, and the screenshot tests' references."""
    _python(["-m", "manual", *([only] if only else [])], dry=dry)


namespace = Collection.from_module(tasks)
for task in (test, lint, bench, docs):
    namespace.add_task(task)
