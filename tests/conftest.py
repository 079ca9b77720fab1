import os

import pytest
from hypothesis import settings

from assetgen import AssetgenError, doctor
from tests.tools import missing

# `run.py test` sets this, and the commands that tests start would print it as their own name.
os.environ.pop("ASSETGEN_TYPED_AS", None)
# Mesa spends longer optimising a shader than a test's few small pictures could win back.
os.environ.setdefault("GALLIVM_PERF", "nopt")

settings.register_profile("quick", max_examples=30, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


def _is_long(item):
    return item.path.name in ("test_window.py", "test_any_settings.py", "test_cluster.py")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keeps each file on one worker, with its fixtures. Larger groups take longest, so go first."""
    items.sort(key=lambda item: not (item.get_closest_marker("xdist_group") or _is_long(item)))
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}.{item.path.stem}"))


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    """Keeps `./recipes` and `./outputs` away from the checkout."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def gl():
    try:
        return doctor()
    except AssetgenError as error:
        missing(str(error))
