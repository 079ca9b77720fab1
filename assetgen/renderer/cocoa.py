"""Undoes what pyglet changes for the whole process on macOS. Written from its source."""

import importlib
import signal
from typing import Any

# NSApplicationActivationPolicy
_REGULAR, _ACCESSORY = 0, 1


def start_in_background() -> None:
    """Loads pyglet's event loop, as any window would, but with no icon in the Dock.

    That loop has Ctrl-C and SIGTERM end the process on the spot, past every `finally`.
    """
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    application = _application()
    for number, handler in handlers.items():
        # None stands for a handler that was not set from Python, and cannot be put back.
        signal.signal(number, signal.SIG_DFL if handler is None else handler)
    application.setActivationPolicy_(_ACCESSORY)


def come_forward() -> None:
    """Shows the process in the Dock, and has Cmd+Q close the window and not end the process."""
    selector = importlib.import_module("pyglet.libs.darwin.cocoapy").get_selector
    application = _application()
    application.setActivationPolicy_(_REGULAR)
    menu = application.mainMenu().itemAtIndex_(0).submenu()
    index = menu.indexOfItemWithTarget_andAction_(None, selector("terminate:"))
    if index >= 0:
        menu.itemAtIndex_(index).setAction_(selector("performClose:"))


def _application() -> Any:
    return importlib.import_module("pyglet.app").platform_event_loop.NSApp
