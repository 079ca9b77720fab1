"""What the commands print."""

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import assetgen
from assetgen import AssetgenError, Bundle, Recipe
from assetgen.core.parameters import Parameter, as_typed
from assetgen.renderer.backend import Device


def binary() -> str:
    """The command as the user typed it. `run.py` passes that on, since it calls invoke."""
    script = Path(sys.argv[0])
    module = f"python -m {script.parent.name}"
    return os.environ.get("ASSETGEN_TYPED_AS", module if script.stem == "__main__" else script.stem)


def table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def wrote(path: Path, dry: bool, note: str = "") -> None:
    print(f"{'Would write' if dry else 'Wrote'} {path}  {note}".rstrip(), flush=True)


def kept(copies: Iterable[Path]) -> None:
    for path in dict.fromkeys(copies):
        print(f"Kept a copy of a replaced file: {path}", flush=True)


def bundle(built: Bundle, dry: bool) -> None:
    manifest = built.manifest
    facts = [f"{len(manifest.files) + 1} files"]
    if manifest.model and manifest.model.triangles:
        facts.append(f"{manifest.model.triangles:,} triangles")
    if manifest.scatters:
        facts.append(f"{sum(each.instances for each in manifest.scatters):,} instances")
    if main := next(iter(manifest.textures.values()), None):
        facts.append(f"{main.width}x{main.height} texture")
    wrote(built.folder, dry, f"({', '.join(facts)})")
    kept(built.replaced)
    for note in built.notes:
        print(note)


def library(result: "assetgen.LibraryResult", dry: bool, prune: bool) -> None:
    for name, why in result.pending.items():
        wrote(result.folder / name, dry, f"({why})")
    if prune:
        for name in result.unlisted:
            print(f"{'Would prune' if dry else 'Pruned'} {result.folder / name}")
    kept(result.replaced)
    for failure in result.failures:
        print(failure.described(binary()), file=sys.stderr)
    counts = {
        "to build": len(result.pending),
        "built": result.built,
        "up to date": result.unchanged,
        "failed": len(result.failures),
        "no longer listed (--prune removes them)": 0 if prune else len(result.unlisted),
    }
    print(f"{result.folder}: {', '.join(f'{n:,} {what}' for what, n in counts.items() if n)}")
    if not dry:
        print(f"Browse it: {result.folder / 'index.html'}")


def recipes(found: dict[str, Recipe | AssetgenError]) -> None:
    table(
        [
            (name, each.summary if isinstance(each, Recipe) else f"FAULTY: {each}".split("\n")[0])
            for name, each in found.items()
        ]
    )


def parameters(recipe: Recipe, settings: list[Parameter]) -> None:
    print(f"{recipe.name}: {recipe.summary}\n")
    rows = [(each.name, as_typed(each.default), each.allowed, each.help) for each in settings]
    table([("--set", "default", "allowed", "meaning"), *rows])


def report(checked: "assetgen.Report") -> None:
    table([("ok" if f.ok else "FAULT", f.check, f.subject, f.measured) for f in checked.findings])
    count = len(checked.faults)
    print(f"{checked.folder}: {count or 'no'} fault{'' if count == 1 else 's'}")


def device(found: Device) -> None:
    kind = "software: previews look the same, but take longer" if found.software else "GPU"
    table(
        [
            ("backend", found.backend),
            ("device", f"{found.renderer} ({kind})"),
            ("OpenGL", found.version),
            ("shaders", "compiled, and drew a test frame"),
        ]
    )
