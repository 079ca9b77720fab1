"""Words that shells like to change, and a program that notes the words that reach it."""

import json
import random
from pathlib import Path

_random = random.Random(0)
_PIECES = [*"a5 $%!&|()'\\.,;=@#^{}-", "HOME", "%HOME%"]
# Each shell takes these as printed.
QUOTABLE = [
    ["build", "R&D", "Game (copy)", "it's", "a|b>c^d", "pair=4,0.5", "tint=#e03020", "a;b"],
    ["@args", "{a}", "~", "-0.5", "-a.b", "007", "Álvaro 草", "C:\\a b\\c", "\\\\host\\c$\\a b"],
    ["$HOME", "$(echo no)", "R&D's $5 (copy)", "C:\\$$\\a", "5$", "a\\"],
    ["%HOME%", "50%", "a&%HOME%&b", "!HOME!", "a\\%b", "%%"],
    *(
        [f"{_random.choice('a5$%')}{''.join(_random.choices(_PIECES, k=5))}z" for _ in range(25)]
        for _ in range(4)
    ),
]
# These need PowerShell to read as cmd does.
VERBATIM = [
    ['say "a & b"', '"', 'a\\"b', "C:\\a b\\", "", "\u201ca b\u201d", "end"],
    ["a`nb", "$HOME"],
    ["(a) $HOME"],
]
ECHO = "import json, sys; print(json.dumps(sys.argv[1:]), file=open('echoed', 'a'))"


def echoed():
    """The arguments of each run of ECHO."""
    return list(map(json.loads, Path("echoed").read_text().splitlines()))
