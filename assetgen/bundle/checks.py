"""Measures a saved bundle."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from assetgen.bundle.load import open_bundle, read_parts, read_textures
from assetgen.bundle.manifest import Manifest, digest_on_disk
from assetgen.bundle.measures import Finding, measure_mesh, measure_texture
from assetgen.errors import AssetgenError


@dataclass(frozen=True)
class Report:
    folder: Path
    findings: list[Finding]

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings if not finding.ok]

    @property
    def ok(self) -> bool:
        return not self.faults


def check(path: Path | str) -> Report:
    """Measures the bundle at `path`. Raises only if its manifest or the disk cannot be read."""
    with open_bundle(path) as (folder, manifest):
        findings = list(_hashes(folder, manifest))
        try:
            for finding in _contents(folder, manifest):
                findings.append(finding)
        except AssetgenError as error:
            findings.append(Finding("readable files", manifest.name, str(error), ok=False))
    return Report(folder, findings)


def _hashes(folder: Path, manifest: Manifest) -> Iterator[Finding]:
    found = {name: digest_on_disk(folder, name) for name in manifest.files}
    wrong = [name for name, digest in manifest.files.items() if found[name] != digest]
    for name in wrong:
        yield Finding("file hashes", name, "changed" if found[name] else "missing", ok=False)
    if not wrong:
        yield Finding("file hashes", manifest.name, f"{len(found)} files match", ok=True)


def _contents(folder: Path, manifest: Manifest) -> Iterator[Finding]:
    textures = read_textures(folder, manifest)
    for title, texture in textures.items():
        yield from measure_texture(manifest.textures[title].file, texture)
    if model := manifest.model:
        parts = read_parts(folder, model, textures)
        for number, stored in enumerate(parts, 1):
            subject = f"{model.file}, part {number}" if len(parts) > 1 else model.file
            yield from measure_mesh(subject, stored.mesh, stored.material, stored.wind_sets)
        count = sum(len(stored.mesh.triangles) for stored in parts)
        measured = f"{count}, and the manifest says {model.triangles}"
        yield Finding("triangle count", model.file, measured, count == model.triangles)
