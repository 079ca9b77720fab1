"""The commands as invoke tasks: parse, call one function, print."""

from invoke import Collection

from assetgen.cli import tasks
from assetgen.cli.plumbing import Assetgen
from assetgen.version import __version__

program = Assetgen(
    name="assetgen", binary="assetgen", version=__version__, namespace=Collection.from_module(tasks)
)
