import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import assetgen as ag
from assetgen.bakes import looks
from assetgen.core.threads import one_blas_thread


def threads():
    """Those of NumPy's BLAS."""
    return [each["num_threads"] for each in threadpool_info() if "numpy" in each["filepath"]]


@pytest.fixture(autouse=True)
def host_with_three_threads():
    if np.show_config("dicts")["Build Dependencies"]["blas"]["name"] != "scipy-openblas":
        pytest.skip("This NumPy does not bring its own OpenBLAS.")
    with threadpool_limits(3):
        assert threads() == [3]
        yield


def test_recipes_and_packing_get_one_thread(tmp_path, monkeypatch):
    seen, look_of = [], looks.look_of
    monkeypatch.setattr(looks, "look_of", lambda *given: seen.extend(threads()) or look_of(*given))

    @ag.recipe
    def cube():
        seen.extend(threads())
        return ag.Asset(ag.Part(ag.geometry.box(1, 1, 1)))

    ag.build(cube, out=tmp_path, preview=False)
    assert (seen, threads()) == ([1, 1], [3])


def test_the_last_of_overlapping_builds_restores_the_setting_even_if_it_fails():
    first = one_blas_thread()
    first.__enter__()
    with pytest.raises(KeyError), one_blas_thread():
        first.__exit__(None, None, None)
        assert threads() == [1]
        raise KeyError
    assert threads() == [3]
