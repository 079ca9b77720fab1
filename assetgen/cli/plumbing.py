"""Adapts invoke for our commands: errors without tracebacks, `--help` and `--dry`."""

import functools
import inspect
import io
import re
import sys
from collections.abc import Callable
from typing import Any

from invoke import Collection, Context, Exit, ParseError, Program, Task

from assetgen.cli import printing
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.paths import is_loop, loop_message

_HELP_FLAGS = ("--help", "-h")
_REPEATABLE = {
    "--set": "a value, as in --set height=0.8",
    **dict.fromkeys(("--hanging", "--still", "--on", "--avoid"), "the name of a material or node"),
    "--engine": "the name of an engine, or none",
}
_DRY = "Say what would happen, and change nothing."


def command(**help: str) -> Callable[[Callable[..., None]], "Task[Any]"]:
    """Like `@task`, with each argument's help. `set_` becomes the repeatable `--set`.

    A `dry` argument is also set by invoke's own flag, as in `invoke --dry build`.
    """

    def decorate(body: Callable[..., None]) -> "Task[Any]":
        takes_dry = "dry" in inspect.signature(body).parameters

        @functools.wraps(body)
        def guarded(context: Context, *args: Any, **kwargs: Any) -> None:
            if takes_dry and context.config.run.dry:
                kwargs["dry"] = True
            # A path's accents must not fail a finished build on a console that lacks them.
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(errors="backslashreplace")
            try:
                # invoke takes `--help` for the value of a missing positional argument.
                if any(value in _HELP_FLAGS for value in (*args, *kwargs.values())):
                    helper = Program(namespace=Collection(as_task()), binary=printing.binary())
                    helper.run(["", "--help", body.__name__])
                body(context, *args, **kwargs)
            except (KeyboardInterrupt, Exception) as error:
                if stop := _exit_for(error):
                    raise stop from error
                raise

        def as_task() -> "Task[Any]":
            """Makes a new task each time, because parsing uses up a task's help."""
            texts = {**help, "dry": _DRY} if takes_dry else help
            lists = ["set_" if flag == "--set" else flag[2:] for flag in _REPEATABLE]
            return Task(guarded, help=texts, iterable=lists, auto_shortflags=False)

        return as_task()

    return decorate


def _exit_for(error: BaseException) -> Exit | None:
    """The exit for an error that a user can act on. None for a bug, which keeps its traceback."""
    if isinstance(error, Exit):
        return None
    # An import that Ctrl-C cuts short may raise another error, and so does Path.resolve at a loop.
    for cause in _causes(error):
        if isinstance(cause, KeyboardInterrupt):
            # 128 + SIGINT, by which a script tells a stop from a failure. invoke gives 1.
            return Exit("Stopped.", code=130)
        if isinstance(cause, OSError) and is_loop(cause) and not isinstance(error, AssetgenError):
            return Exit(loop_message(cause.filename), code=1)
    if isinstance(error, BrokenPipeError):
        return Exit(code=1)
    if isinstance(error, MemoryError):
        return Exit("Out of memory. Ask for a smaller size or count.", code=1)
    return Exit(str(error), code=1) if isinstance(error, AssetgenError | OSError) else None


def _causes(error: BaseException | None) -> list[BaseException]:
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return chain


def split_settings(pairs: list[str] | None) -> dict[str, str]:
    for pair in pairs or []:
        if "=" not in pair:
            raise AssetgenError(f"--set takes KEY=VALUE, as in --set height=0.8, not {pair!r}.")
    return {key.strip(): value.strip() for key, value in (p.split("=", 1) for p in pairs or [])}


class Assetgen(Program):
    """The installed command, which suggests a fix for a word that it does not know."""

    def normalize_argv(self, argv: list[str] | None) -> None:
        super().normalize_argv(argv)
        # invoke would take it for the first of two positional arguments, and miss the second.
        if len(self.argv) == 3 and self.argv[2] in _HELP_FLAGS:
            self.argv: list[str] = [self.argv[0], "--help", self.argv[1]]

    def parse_cleanup(self) -> None:
        try:
            super().parse_cleanup()
        except BrokenPipeError:  # Help piped into `head`.
            raise Exit(code=1) from None

    def print_help(self) -> None:
        # invoke's own options are about shell commands, and these tasks run none.
        print(f"Usage: {self.binary} COMMAND [options]")
        print(f"       {self.binary} COMMAND --help\n       {self.binary} --version\n")
        self.list_tasks()

    def parse_tasks(self) -> None:
        try:
            super().parse_tasks()
        except ParseError as error:
            raise ParseError(self._explained(error)) from error
        # invoke passes over a repeatable flag that has no value.
        for word, value in zip(self.argv, [*self.argv[1:], "--"], strict=True):
            if word in _REPEATABLE and value.startswith("--") and not self.args.help.value:
                raise ParseError(f"{word} needs {_REPEATABLE[word]}.")
        if isinstance(topic := self.args.help.value, str) and topic not in self.collection.tasks:
            raise ParseError(str(unknown("command", topic, self.collection.tasks)))

    def _explained(self, error: ParseError) -> str:
        if flag := re.match(r"Flag <Argument: ([a-z]+).* needed value", str(error)):
            return f"--{flag[1]} needs a value."
        if not (stray := re.fullmatch(r"No idea what ['\"](.*)['\"] is!", str(error))):
            return str(error)
        word, task = stray[1], error.context
        if not (task and task.name):
            return str(unknown("command", word, self.collection.tasks))
        if word.startswith("-"):
            flags = [*task.flags, *task.inverse_flags, "--help"]
            return str(unknown("option", word, flags))
        if "=" in word and "--set" in task.flags:
            return f"Did you mean --set {word}?"
        if task.name == "recipes":
            return f"Did you mean --name {word}?"
        return f"Unexpected {word!r}. Quote a value with spaces, or see {task.name} --help."
