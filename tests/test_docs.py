import re
from pathlib import Path

from assetgen import check
from assetgen.cli import program
from tests.tools import ROOT


def test_the_recipe_guides_examples_run(gl):
    """A block that opens with `# PATH` is saved there; the others run in order."""
    page = (ROOT / "docs/writing-recipes.md").read_text("utf-8")
    scope = {}
    for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        if file := re.match(r"# (\S+\.py)\n", block):
            Path(file[1]).parent.mkdir(exist_ok=True)
            Path(file[1]).write_text(block, "utf-8")
        else:
            exec(block, scope)
    assert check(scope["bundle"].folder).ok
    assert Path("bed.png").is_file()


def test_every_command_and_option_is_documented():
    page = (ROOT / "docs/commands.md").read_text("utf-8")
    for context in program.namespace.to_contexts():
        assert f"| `{context.name}" in page
        for argument in context.args.values():
            if not argument.positional:
                assert re.search(rf"--(no-)?{argument.names[0]}\b", page)
