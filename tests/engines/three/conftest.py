from functools import partial

import pytest

from tests.engines.three.browser import browsing
from tests.engines.three.pair import Pair


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    with browsing(tmp_path_factory.mktemp("site")) as opened:
        yield opened


@pytest.fixture(scope="session")
def pair(gl, browser):
    """Takes a recipe and its settings, or an asset."""
    return partial(Pair, browser)
