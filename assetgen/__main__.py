"""The `assetgen` command."""

import gc
import os
import signal
import sys


def main() -> None:
    # Printed commands may start with this, for PowerShell. cmd passes it on.
    if sys.argv[1:2] == ["--%"]:
        del sys.argv[1]
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, _stop)
    # Builds use one BLAS thread, and starting one for each core takes longer than a small build.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # What is imported lives until exit. Looking for garbage in it would take a tenth of a build.
    gc.disable()
    from assetgen.cli import program

    gc.freeze()
    gc.enable()
    signal.signal(signal.SIGINT, usual)
    program.run()


def _stop(*_: object) -> None:
    """Nothing is written yet, and an import may turn KeyboardInterrupt into any other error."""
    os.write(2, b"Stopped.\n")
    os._exit(130)


if __name__ == "__main__":
    main()
