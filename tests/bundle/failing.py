"""Makes the nth change to the disk go wrong. As a program, it waits there to be killed."""

import itertools
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.bundle.samples import plant, save

EARLIER, LATER = plant(0, loose="old"), plant(1, rows=4, loose="new")


@contextmanager
def failing(folder, step, fail, methods=("mkdir", "write_bytes", "replace", "unlink")):
    """Calls `fail` just before a change in `folder`, just after one, or in mid-write."""
    steps = itertools.count()

    def wrap(real):
        def method(path, *args, **options):
            watched = path.is_relative_to(folder)
            if watched and next(steps) == step:
                if real.__name__ == "write_bytes":
                    real(path, args[0][: len(args[0]) // 2])
                fail()
            result = real(path, *args, **options)
            if watched and next(steps) == step:
                fail()
            return result

        return method

    with pytest.MonkeyPatch.context() as patch:
        for name in methods:
            patch.setattr(Path, name, wrap(getattr(Path, name)))
        yield


def wait():
    print("waiting", flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    folder, method, step = sys.argv[1:]
    with failing(Path(folder).parent, int(step), wait, [method]):
        save(Path(folder), LATER)
