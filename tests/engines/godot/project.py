"""One Godot project, for the editor to import, run and export."""

import json
import os
import re
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path
from textwrap import dedent

from assetgen.engines.godot.text import written
from tests.engines.godot.session import TIMEOUT, running
from tests.tools import missing, program

_TEMPLATE = "godot-template-release"
_PRESET = """
[preset.0]
name="game"
platform="Linux"
runnable=true
export_filter="scenes"
export_files=PackedStringArray({scenes})
include_filter=""
exclude_filter=""

[preset.0.options]
custom_template/release={template}
"""
_ASKING = """
    extends SceneTree

    func _init():
        Engine.physics_ticks_per_second = 60
        await process_frame
        print(JSON.stringify(await run({given})))
        quit()
"""
# The banner, and the editor's progress.
_USUAL = re.compile(r"Godot Engine v|\[ *(\d+%|DONE) *\]|$")


class Project(ExitStack):
    """Leaving it ends every Godot that it started."""

    def __init__(self, home):
        super().__init__()
        self._godot = Path(program(os.environ.get("GODOT", "godot"))).absolute()
        self._home, self._sessions = home, {}
        self.folder = shutil.copytree(Path(__file__).with_name("game"), home / "game")
        # The developer's own editor settings are neither read nor changed.
        own = {f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in ("DATA", "CONFIG", "CACHE")}
        self._environment = os.environ | own

    def address(self, path):
        return f"res://{path.relative_to(self.folder).as_posix()}"

    def edit(self, *options):
        """Runs the editor with no window, and returns whatever unusual it printed."""
        done = subprocess.run(
            [self._godot, "--headless", "--path", self.folder, *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            env=self._environment,
            timeout=2 * TIMEOUT,
        )
        lines = re.sub(r"\x1b\[[\d;]*m", "", done.stdout).splitlines()
        failure = [f"exit status {done.returncode}"] if done.returncode else []
        return [line for line in lines if not _USUAL.match(line)] + failure

    def ask(self, script, **given):
        """What the script's `run(given)` returns, with no window and 60 physics ticks a second."""
        whole = dedent(_ASKING).format(given=json.dumps(given)) + dedent(script)
        (self.folder / "asked.gd").write_text(whole, "utf-8")
        log = self.edit("--script", "asked.gd", "--fixed-fps", "60", "--quit-after", "20000")
        assert len(log) == 1, "\n".join(log)
        return json.loads(log[0])

    def session(self, renderer):
        """Started when first asked for, and then kept."""
        if renderer not in self._sessions:
            command = [self._godot, "--path", self.folder]
            self._sessions[renderer] = self._start(command, renderer, renderer)
        return self._sessions[renderer]

    def exported(self, scenes, renderer):
        """The session of a game that was made by "Export selected scenes"."""
        beside = shutil.which(_TEMPLATE, path=self._godot.parent)
        template = os.environ.get("GODOT_TEMPLATE") or beside
        preset = _PRESET.format(
            scenes=", ".join(map(written, ["res://photographer.tscn", *scenes])),
            template=written(template or missing("set GODOT_TEMPLATE to a Linux template")),
        )
        (self.folder / "export_presets.cfg").write_text(preset, "utf-8")
        game = self._home / "export/game.x86_64"
        game.parent.mkdir()
        log = self.edit("--export-release", "game", game)
        assert not log, "\n".join(log)
        return self._start([game], renderer, "exported")

    def _start(self, command, renderer, name):
        pictures = self._home / "pictures" / name
        return self.enter_context(running(command, renderer, pictures, self._environment))
