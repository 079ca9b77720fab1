import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from assetgen.commands.words import quoted
from assetgen.library.execute.capacity import free_memory
from tests.shells import ECHO, QUOTABLE, VERBATIM, echoed

pytestmark = pytest.mark.slow


def test_cmd_passes_on_every_word_of_a_printed_command():
    Path("echo.py").write_text(ECHO)
    lines = [f'"{sys.executable}" echo.py {quoted(words)}' for words in QUOTABLE + VERBATIM]
    for line in lines:
        subprocess.run(line, shell=True, check=True, env=os.environ | {"HOME": "expanded"})
    assert [[word for word in words if word != "--%"] for words in echoed()] == QUOTABLE + VERBATIM


def test_a_printed_command_builds_where_it_says_from_cmd():
    out = "R&D's $5 (100%OS%)"
    words = quoted(["build", "grass_strand", "--no-preview", "--out", out])
    subprocess.run(f'"{sys.executable}" -m assetgen {words}', shell=True, check=True)
    assert [path.name for path in Path().iterdir()] == [out]
    assert Path(out, "grass_strand/grass_strand.glb").is_file()


def test_workers_are_limited_by_the_memory_that_is_free(tmp_path):
    assert free_memory(tmp_path) == pytest.approx(psutil.virtual_memory().available, rel=0.25)
