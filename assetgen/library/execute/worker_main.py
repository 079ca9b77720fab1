"""A worker process: answers each pickled call on its input with a pickled `(value, error)`.

The error is text if only that call failed, and an exception if every call would.

Run by path, so that nothing is imported until the pipes are out of reach of `print` and `input`.
"""

import faulthandler
import gc
import os
import pickle
import sys
from typing import BinaryIO


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def serve() -> None:
    calls, replies = _take_pipes()
    faulthandler.enable()
    sys.path[:] = pickle.load(calls)
    # What is imported lives until exit, so the collector need never look at it.
    gc.disable()
    import fasteners  # noqa: F401
    import numpy.random  # noqa: F401

    import assetgen.library.execute.local  # noqa: F401
    from assetgen.core.errors import AssetgenError
    from assetgen.renderer.backend import NoOpenGL

    gc.freeze()
    gc.enable()

    def answer(folder: str, call: bytes) -> bytes:
        try:
            # Each time, since a recipe may have left it.
            os.chdir(folder)
            function, arguments = pickle.loads(call)
            return pickle.dumps((function(*arguments), None))
        except NoOpenGL as error:
            return pickle.dumps((None, error))
        except AssetgenError as error:
            return pickle.dumps((None, str(error)))
        except BaseException as error:
            return pickle.dumps((None, f"{type(error).__name__}: {error}"))

    pickle.dump((None, None), replies)
    replies.flush()
    while calls.peek():  # type: ignore[attr-defined]
        replies.write(answer(*pickle.load(calls)))
        replies.flush()


if __name__ == "__main__":
    serve()
