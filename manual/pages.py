"""Fills each page's `<!-- generated: KIND ARGUMENTS -->` ... `<!-- end -->` from the code."""

import re
from collections.abc import Callable

from manual import DOCS, ROOT, signatures, tables

PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
GENERATED = re.compile(r"(<!-- generated: (.*?) -->\n).*?(<!-- end -->)", re.DOTALL)
_KINDS: dict[str, Callable[..., str]] = {
    "recipe": tables.recipe,
    "controls": tables.controls,
    "alike": tables.alike,
    "species": tables.species,
    "layer": tables.layer,
    "palette": tables.palette,
    "api": signatures.described,
    "signatures": signatures.signatures,
}


def filled(text: str) -> str:
    def fill(found: re.Match[str]) -> str:
        kind, *arguments = found[2].split()
        return f"{found[1]}{_KINDS[kind](*arguments)}\n{found[3]}"

    return GENERATED.sub(fill, text)


def examples(text: str) -> list[tuple[str, str]]:
    """The language and code of each block that is not generated."""
    return re.findall(r"```(\w+)\n(.*?)```", GENERATED.sub("", text), re.DOTALL)


def update() -> None:
    for page in PAGES:
        page.write_text(filled(page.read_text("utf-8")), "utf-8", newline="\n")
