"""Runs the command in its arguments and prints that command's peak resident bytes."""

import resource
import subprocess
import sys


def peak_of_children():
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit


if __name__ == "__main__":
    subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
    print(peak_of_children())
