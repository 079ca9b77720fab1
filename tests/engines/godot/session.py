"""A running Godot, or an exported game, that takes the shots that it is asked for."""

import json
import os
import queue
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from textwrap import dedent

import numpy as np
from PIL import Image

from tests.tools import program

RENDERERS = ("forward_plus", "mobile", "gl_compatibility")
TIMEOUT = 120
# All that a healthy run prints. Xvfb has no V-Sync.
_USUAL = ("Godot Engine v", "Vulkan 1.", "OpenGL API ", "WARNING: Could not set V-Sync")
_USUAL += ("at: set_use_vsync",)


@dataclass(frozen=True)
class Shot:
    """What photographer.gd reads. Colours are linear."""

    scene: str = ""
    properties: dict = field(default_factory=dict)
    """Set on the scene's root before it enters the tree."""
    script: str = ""
    """The body of a GDScript function of `bundle` and `view`, run before the picture is taken."""
    size: tuple = (32, 32)
    supersample: int = 1
    """Pixels drawn along each side of one. In Compatibility, MSAA leaves cut-outs jagged."""
    time: float = 0.0
    pose: tuple = ((1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 0, 3))
    """The camera's axes and its position."""
    fov: float = 75.0
    clip: tuple = (0.05, 4000)
    ambient: tuple = (1, 1, 1)
    """With no sun, white light shows each surface's own colour."""
    sun: dict | None = None
    """`towards`, `colour`, `energy`, and a `shadow_distance` that is 0 for no shadows."""
    interactor_scene: str = ""
    interactors: tuple = ()
    trail: tuple = ()


@dataclass(frozen=True)
class Photo:
    picture: np.ndarray
    """(height, width, 4) floats from 0 to 255, with coverage as alpha."""
    triangles: int
    """Drawn for the camera, without shadows."""
    value: object
    """What the script returned."""


class Session:
    def __init__(self, process, folder):
        self._process, self._folder, self._count = process, folder, 0
        self._lines, self._hung = queue.SimpleQueue(), False
        threading.Thread(target=self._listen, daemon=True).start()

    def take(self, *shots):
        """Fails if Godot prints anything meanwhile. The pictures stay in the folder."""
        jobs = []
        for shot in shots:
            self._count += 1
            name = f"{self._count:03} {shot.scene.rpartition('/')[2].removesuffix('.tscn')}.png"
            script = dedent(shot.script).replace("    ", "\t")
            jobs.append(asdict(shot) | {"file": str(self._folder / name), "script": script})
        listed = self._folder / "shots.json"
        listed.write_text(json.dumps(jobs))
        print(listed, file=self._process.stdin, flush=True)
        return [
            Photo(_picture(job["file"], job["size"]), **result)
            for job, result in zip(jobs, self.answer(), strict=True)
        ]

    def answer(self):
        """The next one, or None once Godot has quit."""
        assert not self._hung, "Godot hung earlier"
        log, line = [], ""
        while line is not None and not line.startswith("ANSWER "):
            if line and not line.startswith(_USUAL):
                log.append(line)
            try:
                line = self._lines.get(timeout=TIMEOUT)
            except queue.Empty:
                log.append(f"(and then nothing for {TIMEOUT} s)")
                self._hung = True
                break
        assert not log, "Godot printed:\n" + "\n".join(log)
        if line is None:
            self._lines.put(None)
            return None
        return json.loads(line.removeprefix("ANSWER "))

    def _listen(self):
        for line in self._process.stdout:
            self._lines.put(line.strip())
        self._lines.put(None)


@contextmanager
def running(command, renderer, folder, environment):
    """Fails unless it starts with that renderer, and quits in silence."""
    folder.mkdir(parents=True)
    screen = [program("xvfb-run"), "--auto-servernum"] if sys.platform == "linux" else []
    if screen:
        # Godot may bring a newer Mesa than Xvfb's. The older cuts short the cache's index, which
        # the newer has mapped, and that ends it with a bus error.
        screen += ["env", f"MESA_SHADER_CACHE_DIR={folder.parent / 'mesa'}"]
    options = ["--rendering-method", renderer, "--audio-driver", "Dummy", "--fixed-fps", "1"]
    with subprocess.Popen(
        [*screen, *command, *options],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        env=environment,
        start_new_session=True,
    ) as process:
        try:
            session = Session(process, folder)
            assert session.answer() == renderer
            yield session
            process.stdin.close()
            assert session.answer() is None
            assert process.wait(TIMEOUT) == 0
        finally:
            if process.poll() is None:
                # With the screen that it started.
                os.killpg(process.pid, signal.SIGTERM) if screen else process.kill()


def _picture(file, size):
    with Image.open(file) as image:
        return np.asarray(image.convert("RGBA").resize(size, Image.Resampling.BOX), float)
