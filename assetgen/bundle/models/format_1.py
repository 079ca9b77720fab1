"""What a GLB of format 1 did not store."""

import numpy as np

from assetgen.asset import Part
from assetgen.effects import Foliage


def with_across(part: Part) -> Part:
    """Finds blades by their shape: solid foliage whose vertices come in rungs of two."""
    mesh, material, sway = part.mesh, part.material, part.mesh.sway
    solid_foliage = isinstance(material.surface, Foliage) and not material.shader.cut_out
    if sway is None or sway.layered or not solid_foliage:
        return part
    keys = np.column_stack([mesh.positions - sway.stem, sway.weight])
    if not np.isfinite(keys).all():
        return part
    # The odd offset keeps round coordinates clear of the steps.
    steps = np.floor(keys.astype(float) * 1e4 + 0.37)
    _, rung, sizes = np.unique(steps, axis=0, return_inverse=True, return_counts=True)
    middles = np.zeros((len(sizes), 3))
    np.add.at(middles, rung.ravel(), mesh.positions)
    across = mesh.positions - (middles / sizes[:, None])[rung.ravel()]
    if sizes.max() > 2 or not across.any():
        return part
    return part.replace(mesh=mesh.with_attributes(across=across))
