"""Printed commands in PowerShell. tests/windows has cmd."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from assetgen.commands.words import quoted_for_windows
from tests.shells import ECHO, QUOTABLE, VERBATIM, echoed
from tests.tools import program


@pytest.mark.slow
@pytest.mark.parametrize(
    ("passing", "commands"),
    [("Legacy", QUOTABLE + VERBATIM), ("Standard", QUOTABLE)],
    ids=["as in 5.1", "since 7.3"],
)
def test_powershell_passes_on_every_word_of_a_printed_command(passing, commands):
    Path("echo.py").write_text(ECHO)
    lines = [f"& '{sys.executable}' echo.py {quoted_for_windows(words)}" for words in commands]
    lines.insert(0, f"$PSNativeCommandArgumentPassing = '{passing}'")
    Path("pasted.ps1").write_text("\n".join(lines), "utf-8-sig")
    quiet = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    command = [program("pwsh"), "-NoProfile", "-File", "pasted.ps1"]
    subprocess.run(command, check=True, env=os.environ | quiet)
    assert echoed() == commands


def test_an_ordinary_command_stays_plain():
    words = ["build", "tree", "--set", "wind.lean=-0.5", "--out", "C:\\My Game\\R&D"]
    assert quoted_for_windows(words) == 'build tree --set wind.lean=-0.5 --out "C:\\My Game\\R&D"'


def test_a_line_break_cannot_start_another_command():
    assert quoted_for_windows(["label=a\r\necho no"]) == '"label=a echo no"'
