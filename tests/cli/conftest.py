import sys
from dataclasses import dataclass

import pytest
from invoke import Program

from assetgen.cli import program
from tests.tools import ROOT


@dataclass
class Ran:
    code: int
    out: str
    err: str


@pytest.fixture
def runner(capsys, monkeypatch):
    """Runs a command line in this process, where a traceback would fail the test."""

    def run(binary, *words):
        argv = [binary, *(["--search-root", str(ROOT)] if binary == "invoke" else []), *words]
        monkeypatch.setattr(sys, "argv", argv)
        monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
        monkeypatch.delenv("ASSETGEN_TYPED_AS", raising=False)
        code = 0
        try:
            (Program() if binary == "invoke" else program).run(argv)
        except SystemExit as stop:
            code = stop.code
        return Ran(code, *capsys.readouterr())

    return run


@pytest.fixture
def assetgen(runner):
    return lambda *words: runner("assetgen", *words)


@pytest.fixture(params=["assetgen", "invoke"])
def cli(runner, request):
    return lambda *words: runner(request.param, *words)
