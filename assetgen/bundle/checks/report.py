"""Measures a saved bundle."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from assetgen.asset import Material, Scatter
from assetgen.bundle.checks import instances as instance_measures
from assetgen.bundle.checks.finding import Finding
from assetgen.bundle.checks.measures import (
    carried_in,
    measure_mesh,
    measure_tangents,
    measure_texture,
)
from assetgen.bundle.checks.wind import measure_strain
from assetgen.bundle.load import (
    open_bundle,
    read_collider,
    read_effects,
    read_model,
    read_textures,
    read_transforms,
)
from assetgen.bundle.manifest import Manifest, MeshFile, Model, digest_on_disk
from assetgen.bundle.models.read import Materials, StoredModel
from assetgen.core.errors import AssetgenError
from assetgen.effects import SceneWind
from assetgen.formats.gust_map import default_wind_map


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
    found = {name: digest_on_disk(folder, name) for name in manifest.hashes}
    wrong = [name for name, digest in manifest.hashes.items() if found[name] != digest]
    for name in wrong:
        yield Finding("file hashes", name, "changed" if found[name] else "missing", ok=False)
    if not wrong:
        yield Finding("file hashes", manifest.name, f"{len(found)} files match", ok=True)


def _contents(folder: Path, manifest: Manifest) -> Iterator[Finding]:
    textures = read_textures(folder, manifest)
    for title, texture in textures.items():
        yield from measure_texture(manifest.textures[title].file, texture)
    if manifest.engine_only:
        return
    materials = Materials(textures, read_effects(folder, manifest))
    gusts = next((each for each in textures.values() if each.use == "wind"), None)

    def measured(entry: Model, model: StoredModel) -> Iterator[Finding]:
        yield from (findings := [*_model(entry, model, has_tangents=not manifest.compact)])
        if all(finding.ok for finding in findings):
            chosen = any(key.startswith("wind.") for key in manifest.origin.effects)
            inferred = entry.supplied and not chosen
            scene, own = manifest.wind or SceneWind(), gusts or default_wind_map()
            yield from measure_strain(entry.file, model.levels()[0], scene, own, inferred)

    chunks = []
    for scatter in manifest.scatters:
        levels = [read_model(folder, model, materials) for model in scatter.levels]
        transforms = read_transforms(folder, scatter)
        instances = transforms.instances
        findings = [
            *chain.from_iterable(map(measured, scatter.levels, levels)),
            *instance_measures.measure_instances(scatter.file, instances),
        ]
        yield from findings
        yield instance_measures.measure_counts(scatter, instances)
        # Bounds mean nothing for faulty meshes or instances.
        if all(finding.ok for finding in findings):
            whole = Scatter(tuple(level.level() for level in levels), instances)
            yield instance_measures.measure_bounds(scatter, whole, transforms.bounds)
        chunks += [instances.records[rows] for rows in instances.chunks]
    for model in manifest.models:
        stored = read_model(folder, model, materials)
        yield from measured(model, stored)
        if model is manifest.model and not manifest.compact and (chunks or stored.chunks):
            yield instance_measures.measure_nodes(model.file, stored.chunks, chunks)
    for entry in manifest.colliders:
        collider = read_collider(folder, entry)
        yield from measure_mesh(entry.file, collider, Material())
        yield _triangle_count(entry, len(collider.triangles))


def _model(entry: Model, model: StoredModel, has_tangents: bool) -> Iterator[Finding]:
    parts = [*model.parts, *model.prototypes]
    carried = carried_in([stored.whole for stored in parts])
    for number, stored in enumerate(parts, 1):
        part = stored.whole
        subject = f"{entry.file}, {part.name or f'part {number}'}" if len(parts) > 1 else entry.file
        # In a user's model, a crown need not be anchored, and tangents are theirs to leave out.
        material = Material() if entry.supplied else part.material
        yield from measure_mesh(subject, part.mesh, material, stored.channels, part in carried)
        if has_tangents and any(texture.is_normal_map for texture in material.textures):
            yield measure_tangents(subject, part.mesh, stored.tangents)
    yield _triangle_count(entry, sum(len(stored.whole.mesh.triangles) for stored in parts))


def _triangle_count(entry: MeshFile, count: int) -> Finding:
    measured = f"{count}, and the manifest says {entry.triangles}"
    return Finding("triangle count", entry.file, measured, count == entry.triangles)
