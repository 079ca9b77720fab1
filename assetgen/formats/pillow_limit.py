"""Puts our limit on an image's size in place of Pillow's, which ends at 13,377 pixels a side."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from assetgen.core.limits import MAX_SIDE

_changing = threading.Lock()


@contextmanager
def our_limit() -> Iterator[None]:
    """Pillow keeps its limit in a global, so hold this only over the call that checks it."""
    from PIL import Image

    with _changing:
        theirs, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, MAX_SIDE**2
        try:
            yield
        except Image.DecompressionBombError as error:
            raise ValueError(f"it is over {MAX_SIDE:,} pixels a side") from error
        finally:
            Image.MAX_IMAGE_PIXELS = theirs
