"""Finds a syntax error in a user's GLSL without a compiler, since a build may have no GL.

It knows the grammar alone, and no names or types. Where it is unsure, it accepts.
"""

import re
from contextlib import suppress

from assetgen.effects.effect import Source
from assetgen.effects.mistakes import ShaderError, error_at
from assetgen.effects.shader import code_of

_NUMBER = r"0[xX][\da-fA-F]+[uU]?|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?:lf|LF|[fFuU])?"
_BINARY = r"(?:<<|>>|[-+*/%&|^<>=!])=|<<|>>|&&|\|\||\^\^|[-+*/%&|^<>=]"
_TOKEN = re.compile(rf"{_NUMBER}|\w+|\+\+|--|{_BINARY}|\S", re.ASCII)
_QUALIFIERS = frozenset(
    re.findall(r"\w+", "const in out inout precision highp mediump lowp precise invariant flat")
)
_KEYWORDS = frozenset(
    re.findall(r"\w+", "if else for while do switch case default return break continue discard")
)


def require_syntax(source: Source) -> None:
    code = code_of(source)
    # Macros can make any text valid.
    if "#" not in code:
        with suppress(RecursionError):
            _Parser(source, code).file()


class _Parser:
    def __init__(self, source: Source, code: str) -> None:
        self._source, self._at = source, 0
        self._found = [*_TOKEN.finditer(code)]
        self._words = [each[0] for each in self._found]

    def file(self) -> None:
        while self._next():
            if not self._take(";"):
                self._declaration()

    def _statement(self) -> None:
        if self._take("{"):
            while not self._take("}"):
                self._statement()
        elif word := self._take("if", "while", "switch"):
            self._expect("(")
            self._expression(")")
            self._statement()
            if word == "if" and self._take("else"):
                self._statement()
        elif self._take("for"):
            self._expect("(")
            self._statement()
            self._statement()
            self._expression(")", optional=True)
            self._statement()
        elif self._take("do"):
            self._statement()
        elif self._take("case", "default"):
            self._expression(":", optional=True)
        elif self._take("return", "break", "continue", "discard") or not self._declares():
            self._expression(";", optional=True)
        else:
            self._declaration()

    def _declares(self) -> bool:
        """Whether a type and a name come next."""
        if self._next() in _QUALIFIERS or self._next() == "struct":
            return True
        after, depth = 1, 0
        while self._next(after) == "[" or (depth and self._next(after)):
            depth += {"[": 1, "]": -1}.get(self._next(after), 0)
            after += 1
        return _is_name(self._next()) and _is_name(self._next(after))

    def _declaration(self) -> None:
        self._type()
        if self._take(";"):
            return
        self._name()
        if self._take("("):
            while self._next() != ")":
                self._type()
                if _is_name(self._next()):
                    self._name()
                if self._next() != ")":
                    self._expect(",")
            self._expect(")")
            if self._next() not in ("{", ";"):
                raise self._error("{")
            self._statement()
            return
        while True:
            if self._take("="):
                self._value()
            if not self._take(","):
                break
            self._name()
        self._expect(";")

    def _type(self) -> None:
        while self._take(*_QUALIFIERS):
            pass
        if not self._take("struct"):
            self._name()
            return
        if self._next() != "{":
            self._name()
        self._expect("{")
        while not self._take("}"):
            self._declaration()

    def _name(self) -> None:
        """With the size of its array, if it has one."""
        if not _is_name(self._next()):
            raise self._error("a name")
        self._at += 1
        while self._take("["):
            self._expression("]", optional=True)

    def _expression(self, end: str, optional: bool = False) -> None:
        if not (optional and self._next() == end):
            self._value()
            while self._take(","):
                self._value()
        self._expect(end)

    def _value(self) -> None:
        while True:
            self._operand()
            if self._take("?"):
                self._expression(":")
            elif re.fullmatch(_BINARY, self._next()):
                self._at += 1
            else:
                return

    def _operand(self) -> None:
        while self._take("+", "-", "!", "~", "++", "--"):
            pass
        if self._take("("):
            self._expression(")")
        elif _is_name(self._next()) or re.fullmatch(_NUMBER, self._next()):
            self._at += 1
        else:
            raise self._error("a value" if self._next() else "}")
        while word := self._take("(", "[", ".", "++", "--"):
            if word == ".":
                self._name()
            elif word in "([":
                self._expression(")" if word == "(" else "]", optional=True)

    def _next(self, ahead: int = 0) -> str:
        """Empty at the end of the file."""
        return "".join(self._words[self._at + ahead : self._at + ahead + 1])

    def _take(self, *words: str) -> str:
        if (word := self._next()) not in words:
            return ""
        self._at += 1
        return word

    def _expect(self, word: str) -> None:
        if not self._take(word):
            raise self._error(word)

    def _error(self, wanted: str) -> ShaderError:
        # What is missing belongs at the end of the last line, unless a statement ended there.
        at = max(self._at - 1, 0)
        if self._next() and self._words[at] in (";", "{", "}"):
            at = self._at
        line = self._found[at].string.count("\n", 0, self._found[at].start())
        found = repr(self._next()) if self._next() else "the end of the file"
        wanted = wanted if " " in wanted else repr(wanted)
        return error_at(self._source, line, f"Syntax error: expected {wanted}, but found {found}.")


def _is_name(word: str) -> bool:
    return word.isascii() and word.isidentifier() and word not in _KEYWORDS
