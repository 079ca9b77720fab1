"""Measures whether a model keeps its shape in the wind that it was saved with."""

from collections.abc import Iterator, Sequence

import numpy as np

from assetgen.asset import Part, Texture
from assetgen.bundle.checks.finding import Finding
from assetgen.effects import SceneWind
from assetgen.meshes.strain import strain

_MOST_STRETCH, _MOST_TEAR = 0.5, 0.02


def measure_strain(
    subject: str, parts: Sequence[Part], scene: SceneWind, gusts: Texture, inferred: bool
) -> Iterator[Finding]:
    """Stretch is a fault only in `inferred` wind. A wind that someone chose may be any gale."""
    if not (swaying := [part for part in parts if part.material.wind]):
        return
    # A damaged file's numbers can overflow, and the measures then fail as NaN.
    with np.errstate(all="ignore"):
        found = strain(swaying, scene, gusts)
        usual = float(np.percentile(found.stretch, 95))
    measured = (
        f"95% of edges within {usual:.1%} of their length, the worst {found.stretch.max():.0%}"
    )
    yield Finding("wind stretch", subject, measured, usual <= _MOST_STRETCH or not inferred)
    measured = f"joined vertices part by {found.tear:.1%} of its size"
    yield Finding("wind tearing", subject, measured, found.tear <= _MOST_TEAR)
