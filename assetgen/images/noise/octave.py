"""One layer of fractal noise."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Octave:
    stream: "np.random.Generator"
    rows: int
    columns: int
    """Noise cells down and across the tile."""
    amplitude: float
