"""A test names its bundle in the parameter `subject`. Only those of the chosen tests are built."""

import pytest

from tests.engines.godot.pair import Pair
from tests.engines.godot.project import Project
from tests.engines.godot.subjects import SUBJECTS


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    with Project(tmp_path_factory.mktemp("godot")) as opened:
        yield opened


@pytest.fixture(scope="session")
def assets(gl, project, request):
    """By subject. Their bundles are in the project."""
    cases = [each.callspec.params for each in request.session.items if hasattr(each, "callspec")]
    chosen = {case["subject"] for case in cases if "subject" in case} & SUBJECTS.keys()
    return {name: SUBJECTS[name](project.folder / name) for name in sorted(chosen)}


@pytest.fixture(scope="session")
def import_log(project, assets):
    return project.edit("--import")


@pytest.fixture
def both(project, assets, import_log, subject):
    return Pair(project, subject, assets[subject])
