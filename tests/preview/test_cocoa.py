"""A stand-in does to the process what pyglet's Cocoa loop does. macOS itself has never been run."""

import signal
import sys
from pathlib import Path

from assetgen.renderer import cocoa

PYGLET_APP = """
import signal
from unittest.mock import Mock

platform_event_loop = Mock()
for number in (signal.SIGINT, signal.SIGTERM):
    signal.signal(number, platform_event_loop.NSApp.terminate_)
"""


def test_a_hidden_window_keeps_our_signals_and_stays_out_of_the_dock(monkeypatch):
    Path("pyglet").mkdir()
    Path("pyglet/__init__.py").touch()
    Path("pyglet/app.py").write_text(PYGLET_APP)
    monkeypatch.syspath_prepend(Path.cwd())
    for name in ("pyglet", "pyglet.app"):
        # Setting it first has the stand-in removed afterwards.
        monkeypatch.setitem(sys.modules, name, None)
        monkeypatch.delitem(sys.modules, name)
    signals = (signal.SIGINT, signal.SIGTERM)
    before = list(map(signal.getsignal, signals))
    cocoa.start_in_background()
    assert list(map(signal.getsignal, signals)) == before
    application = sys.modules["pyglet.app"].platform_event_loop.NSApp
    application.setActivationPolicy_.assert_called_once_with(1)
