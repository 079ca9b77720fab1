"""What is measured on meshes and textures, both before a build is written and by `check`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from assetgen.asset import Asset, Material, Mesh, Part, Texture
from assetgen.bundle.checks.finding import Finding
from assetgen.bundle.checks.instances import measure_instances
from assetgen.bundle.checks.normal_maps import green_up_score, length_error
from assetgen.core.arrays import Array, bands, length

_TOLERANCE = 1e-4
_SEAM_SAMPLES = 512
# In standard errors. On a short edge, a few contrasting pixels can raise the mean by chance.
_SEAM_DOUBT = 3


def measure_asset(asset: Asset) -> Iterator[Finding]:
    levels = [asset.parts, *asset.lods, *(each for s in asset.scatters for each in s.levels)]
    carried = {part for level in levels for part in carried_in(level)}
    for number, part in enumerate(asset.all_parts, 1):
        subject = f"part {part.name or number}"
        yield from measure_mesh(subject, part.mesh, part.material, carried=part in carried)
    for number, scatter in enumerate(asset.scatters, 1):
        yield from measure_instances(f"scatter {scatter.name or number}", scatter.instances)
        if scatter.collider:
            subject = f"collider of scatter {scatter.name or number}"
            yield from measure_mesh(subject, scatter.collider, Material())
    if asset.collider:
        yield from measure_mesh("collider", asset.collider, Material())
    for number, texture in enumerate(asset.textures, 1):
        yield from measure_texture(f"texture {texture.name or number}", texture)


def carried_in(level: Sequence[Part]) -> set[Part]:
    """Those that need no anchor, as a crown does not, since another that sways has one."""
    weights = {part: part.mesh.attributes.get("weight", np.zeros(1)) for part in level}
    rooted = {part for part, each in weights.items() if each.min() <= _TOLERANCE < each.max()}
    return set(level) - rooted if rooted else set()


def measure_mesh(
    subject: str, mesh: Mesh, material: Material, stored: Array | None = None, carried: bool = False
) -> Iterator[Finding]:
    """`stored` is its channels as a file has them."""
    channels = mesh.channels() if stored is None else stored
    tables = [mesh.positions, mesh.normals, mesh.uvs, mesh.tints, channels]
    bad = sum(t.size - np.count_nonzero(np.isfinite(t)) for t in tables if t is not None)
    yield Finding("finite values", subject, f"{bad} NaN or infinite", not bad)
    if bad:
        return

    error = np.abs(length(mesh.normals.astype(np.float64)) - 1).max()
    yield Finding("unit normals", subject, f"length off by up to {error:.1g}", error < 5e-4)
    flat = np.count_nonzero(mesh.slivers())
    yield Finding("degenerate triangles", subject, f"{flat} of {len(mesh.triangles)}", not flat)
    if "weight" in mesh.attributes:
        # A mesh without stems is rigid on purpose, as a rock that shares the plants' material is.
        bends = material.wind is not None and bool(np.any(mesh.attributes.get("stem", 1)))
        yield _wind_weights(subject, channels, mesh.layered or carried, anchored=bends)


def _wind_weights(subject: str, sets: Array, carried: bool, anchored: bool) -> Finding:
    weight, flipped = sets[:, 0], sets[:, 1]
    low, high = weight.min(), weight.max()
    fault = ""
    if low < 0 or high > 1:
        fault = ", outside 0 to 1"
    elif np.abs(weight + flipped - 1).max() > _TOLERANCE:
        fault = ", but V is not 1 - U"
    elif anchored and low > _TOLERANCE and not carried:
        fault = ", so nothing is anchored"
    elif anchored and high <= _TOLERANCE:
        fault = ", so nothing moves"
    return Finding("wind weights", subject, f"{low:.3g} to {high:.3g}{fault}", not fault)


def measure_tangents(subject: str, mesh: Mesh, tangents: Array | None) -> Finding:
    if tangents is None:
        return Finding("tangents", subject, "none, though it has a normal map", ok=False)
    if not (np.isfinite(tangents).all() and np.isfinite(mesh.normals).all()):
        return Finding("tangents", subject, "NaN or infinite", ok=False)
    along, sign = tangents[:, :3].astype(np.float64), tangents[:, 3]
    tilt = np.einsum("ij,ij->i", along, mesh.normals)
    error = np.abs([np.linalg.norm(along, axis=1) - 1, np.abs(sign) - 1, tilt]).max()
    measured = f"length or right angle off by up to {error:.1g}"
    return Finding("tangents", subject, measured, error < 5e-4)


def measure_texture(subject: str, texture: Texture) -> Iterator[Finding]:
    for finding in _texture_findings(subject, texture):
        if finding.ok or not texture.imported:
            yield finding
        else:
            yield replace(finding, measured=f"{finding.measured}; flawed as supplied", ok=True)


def _texture_findings(subject: str, texture: Texture) -> Iterator[Finding]:
    if texture.tiles:
        worst = max(_steps(texture.pixels), key=lambda each: each[0] - each[2])
        seam, inside, allowed = (step / texture.peak for step in worst)
        measured = f"mean step {seam:.2%} across the edge, up to {inside:.2%} inside"
        yield Finding("seams", subject, measured, seam <= allowed + 1 / 255)
    if texture.is_normal_map:
        error = length_error(texture)
        yield Finding("normal map length", subject, f"off by up to {error:.2g}", error < 0.02)
        yield _green(subject, texture)


def _green(subject: str, texture: Texture) -> Finding:
    score = green_up_score(texture)
    found = "unclear" if abs(score) < 0.5 else "up" if score > 0 else "down"
    measured = f"{found} (score {score:.2f}), and it is marked {texture.green}"
    return Finding("normal map green", subject, measured, found in ("unclear", texture.green))


def _steps(pixels: Array) -> list[tuple[float, float, float]]:
    """Down and across: the mean step over the tile's edge, the largest inside, and the limit."""
    height, width, channels = pixels.shape
    rows = pixels[:: max(1, height // _SEAM_SAMPLES)]
    columns = pixels[:, :: max(1, width // _SEAM_SAMPLES)]
    # Whole rows of integers, since NumPy is slow along a short last axis.
    down = [
        _apart(pixels[1:][band], pixels[band]).reshape(-1, width * channels).sum(1, np.uint32)
        for band in bands(height - 1, width)
    ]
    across = _apart(rows[:, 1:], rows[:, :-1]).sum(0, np.uint32).sum(axis=1)
    found = []
    for ends, totals, count in (
        (columns[[0, -1]], np.concatenate([[0], *down]), width),
        (rows[:, [0, -1]].swapaxes(0, 1), across, len(rows)),
    ):
        edge, inside = _apart(*ends).mean(axis=1), float(totals.max(initial=0)) / count / channels
        chance = _SEAM_DOUBT * float(edge.std()) / len(edge) ** 0.5
        found.append((float(edge.mean()), inside, 1.5 * inside + chance))
    return found


def _apart(a: Array, b: Array) -> Array:
    return np.maximum(a, b) - np.minimum(a, b)
