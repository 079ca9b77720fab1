"""What every task needs from invoke and does not get: clean errors, `--help` and `--dry`."""

import functools
import re
import sys
from collections.abc import Callable
from typing import Any

from invoke import Collection, Context, Exit, ParseError, Program, Task

from assetgen.errors import AssetgenError, unknown

_HELP_FLAGS = ("--help", "-h")


def command(**help: str) -> Callable[[Callable[..., None]], "Task[Any]"]:
    """Like `@task`, with each argument's help. `set_` becomes the repeatable `--set`."""

    def decorate(body: Callable[..., None]) -> "Task[Any]":
        @functools.wraps(body)
        def guarded(context: Context, *args: Any, **kwargs: Any) -> None:
            # invoke takes `--help` for the value of a missing positional argument.
            if any(value in _HELP_FLAGS for value in (*args, *kwargs.values())):
                Program(namespace=Collection(task)).run([sys.argv[0], "--help", body.__name__])
            try:
                body(context, *args, **kwargs)
            except (AssetgenError, OSError) as error:
                raise Exit(str(error), code=1) from error
            except MemoryError as error:
                raise Exit("Out of memory. Ask for a smaller size or count.", code=1) from error

        task: Task[Any] = Task(guarded, help=help, iterable=["set_"], auto_shortflags=False)
        return task

    return decorate


def is_dry(context: Context) -> bool:
    return bool(context.config.run.dry)


def split_settings(pairs: list[str] | None) -> dict[str, str]:
    for pair in pairs or []:
        if "=" not in pair:
            raise AssetgenError(f"--set takes KEY=VALUE, as in --set height=0.8, not {pair!r}.")
    return {key.strip(): value.strip() for key, value in (p.split("=", 1) for p in pairs or [])}


class Assetgen(Program):
    """The installed command, which suggests a fix for a word that it does not know."""

    def parse_tasks(self) -> None:
        try:
            super().parse_tasks()
        except ParseError as error:
            if not (word := re.fullmatch(r"No idea what '(.*)' is!", str(error))):
                raise
            if "=" in word[1] and not word[1].startswith("-"):
                raise ParseError(f"Did you mean --set {word[1]}?") from error
            if error.context and error.context.name:
                flags = [*error.context.flags, *error.context.inverse_flags]
                raise ParseError(str(unknown("option", word[1], flags))) from error
            raise ParseError(str(unknown("command", word[1], self.collection.tasks))) from error
