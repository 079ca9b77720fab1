"""The batches of copies that all of a scene's fields draw in one pass."""

from collections.abc import Callable

import numpy as np
from OpenGL import GL

from assetgen.core.arrays import Array
from assetgen.renderer import unchecked
from assetgen.renderer.chunks import Runs, batches

BATCH_BYTES = 16


class BatchList:
    """A slot is one level of one field. Its batches lie together, in bands from near to far."""

    def __init__(self, batch_sizes: Array, band_ends: Array) -> None:
        self._batch_sizes, self.band_ends = batch_sizes, band_ends
        self._choose: Callable[[], tuple[Runs, Array]] | None = None
        self._copies = [0] * len(batch_sizes)
        self._firsts: list[int] = []
        self._rows = np.zeros((0, 4), np.int32)
        self._buffer, self._is_uploaded = 0, False

    def plan(self, choose: Callable[[], tuple[Runs, Array]]) -> None:
        """`choose` gives runs and their slots. A pass that is not drawn never calls it."""
        self._choose = choose

    def copies(self, slot: int) -> int:
        """In all bands."""
        if self._choose:
            self._fill(*self._choose())
            self._choose = None
        return self._copies[slot]

    def span(self, slot: int, band: int = 0, end: int | None = None) -> tuple[int, int]:
        """The first and the end of a slot's batches, in these bands or in all."""
        bands = len(self.band_ends) + 1
        end = bands if end is None else end
        return self._firsts[slot * bands + band], self._firsts[slot * bands + end]

    def uploaded(self) -> int:
        """The GL buffer that holds the batches."""
        if not self._is_uploaded:
            self._buffer = self._buffer or int(GL.glGenBuffers(1))
            rows, self._is_uploaded = self._rows, True
            unchecked.bind_buffer(GL.GL_ARRAY_BUFFER, self._buffer)
            GL.glBufferData(GL.GL_ARRAY_BUFFER, rows.nbytes, rows.tobytes(), GL.GL_DYNAMIC_DRAW)
        return self._buffer

    def bind(self, first: int, location: int) -> None:
        """Points an attribute of the bound vertex array at the batches from this one on."""
        unchecked.bind_buffer(GL.GL_ARRAY_BUFFER, self.uploaded())
        unchecked.integer_attribute(location, 4, GL.GL_INT, 0, BATCH_BYTES * first)

    def delete(self) -> None:
        """Frees the GPU's copy. Binding it again makes another."""
        if self._buffer:
            GL.glDeleteBuffers(1, [self._buffer])
        self._buffer, self._is_uploaded = 0, False

    def _fill(self, runs: Runs, slots: Array) -> None:
        order = np.argsort(slots + runs.away / (runs.away.max(initial=0) + 1))
        rows, slots = runs.rows.take(order, axis=0), slots[order]
        self._rows, counts = batches(rows, self._batch_sizes[slots])
        copies = np.bincount(slots, rows[:, 1] - rows[:, 0], len(self._copies))
        bands = len(self.band_ends) + 1
        places = slots * bands + self.band_ends.searchsorted(runs.away[order])
        ends = np.bincount(places, counts, len(copies) * bands).cumsum()
        self._copies = copies.astype(int).tolist()
        self._firsts, self._is_uploaded = [0, *ends.astype(int).tolist()], False
