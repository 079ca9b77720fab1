import pytest

from assetgen import load_recipe
from assetgen.authoring.discovery import files_in
from assetgen.authoring.folders import STOCK
from benchmarks.subjects import tenfold


@pytest.mark.parametrize("name", files_in(STOCK))
def test_the_table_has_a_larger_job_for_each_recipe(name):
    parameters, larger = load_recipe(name).parameters, tenfold(name)
    assert any(parameters[key].parse(larger[key]) > parameters[key].default for key in larger)
