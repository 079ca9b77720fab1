"""The real command on a virtual display, worked by real keys and a real pointer."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image, ImageGrab

SIZE = (1280, 760)
# Clear of the panel, the bar and the labels.
PICTURE = np.s_[60:560, 360:]
MIDDLE, TIME_ZERO = (820, 350), (444, 736)
FIND, FIRST_LABEL, FIRST_CONTROL = (180, 80), (30, 138), (250, 138)


def until(condition, what, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Never saw {what}"
        time.sleep(0.03)
    return result


def difference(one, other):
    """The share of pixels that plainly differ."""
    return (np.abs(one.astype(int) - other).max(axis=-1) > 12).mean()


class Screen:
    def __init__(self, display, *arguments):
        self.display, self._log = display, Path(f"viewer_{time.monotonic_ns()}.log")
        self.env = os.environ | {"DISPLAY": display}
        with self._log.open("wb") as log:
            command = [sys.executable, *arguments]
            self.process = subprocess.Popen(command, env=self.env, stdout=log, stderr=log)

    def attach(self):
        self.window = until(lambda: self.do("search", "--name", " - assetgen$"), "a window")
        self.do("windowmove", self.window, 0, 0, "windowfocus", self.window, "mousemove", *MIDDLE)
        until(lambda: self.picture().mean() > 30, "a picture")
        return self

    @property
    def printed(self):
        return self._log.read_text("utf-8")

    def do(self, *words):
        assert self.process.poll() is None, self.printed
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True).stdout.strip()

    @contextmanager
    def in_one_frame(self):
        """The input arrives all at once, as it does while a slow picture is drawn."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def titled(self, title):
        until(lambda: self.do("getwindowname", self.window) == f"{title} - assetgen", title)

    def grab(self):
        assert self.process.poll() is None, self.printed
        return np.asarray(ImageGrab.grab(xdisplay=self.display))

    def picture(self):
        return self.grab()[PICTURE]

    def alarmed(self):
        red, green, _ = self.grab()[696, 376].astype(int)
        return red > 2 * green

    def click(self, at, button=1):
        self.do("mousemove", *at, "click", button)

    def drag(self, start, end, button=1):
        self.do("mousemove", *start, "mousedown", button, "mousemove", *end, "mouseup", button)

    def find(self, name):
        self.retype(FIND, name)

    def retype(self, at, text):
        self.click(at)
        self.do("key", "End", *["BackSpace"] * 12, "type", text)
        self.do("key", "Return")

    def shot(self):
        """By the screenshot key. Input is handled in order, so this shows all that came before."""
        count = self.printed.count("screenshots")
        self.do("key", "p")
        until(lambda: self.printed.count("screenshots") > count, "a screenshot")
        return np.asarray(Image.open(self.printed.splitlines()[-1].removeprefix("Wrote ")))

    def pause_at_zero(self):
        self.click(TIME_ZERO)
        return self.shot()

    def export(self):
        self.do("key", "e")
        until(lambda: " build " in self.printed, "the command")

    def quit(self):
        self.do("key", "ctrl+q")
        assert self.process.wait(90) == 0, self.printed
        assert "Traceback" not in self.printed
