"""Galleries of made-up assets."""

from pathlib import Path

from PIL import Image

from assetgen.library.gallery import contact_sheets as sheets
from assetgen.library.gallery.writing import write_gallery
from assetgen.library.index import Entry, Index

FOLDER = Path("Zoë's #1 & 100% pack")
PAGE, SHEETS = FOLDER / "index.html", FOLDER / sheets.FOLDER


def entry(name, colour=None, loops=False, **fields):
    if colour:
        (FOLDER / name).mkdir(parents=True, exist_ok=True)
        fields["thumbnail"] = fields["preview"] = f"{name}/t.png"
        Image.new("RGB", (32, 18), colour).save(FOLDER / fields["thumbnail"])
    if loops:
        fields["loop"] = f"{name}/l.webp"
        first, second = (Image.new("RGB", (32, 18), each) for each in (colour, "white"))
        first.save(FOLDER / fields["loop"], save_all=True, append_images=[second])
    usual = {"recipe": "grass", "seed": 1, "parameters": {}, "triangles": 4}
    return Entry(name=name, **usual | {"command": f"assetgen build --name '{name}'"} | fields)


def write(entries, **options):
    write_gallery(FOLDER, Index(assets=entries), **options)


def write_few():
    entries = [
        entry("tuft_10", "green", loops=True, parameters={"height": 0.9, "kind": "dry"}),
        entry("tuft_9", "olive", parameters={"height": 0.4}, triangles=6),
        entry("Érable rock", "grey", recipe="rock", triangles=1200),
        entry("noise", recipe="noise", triangles=0),
    ]
    write(entries)
    return entries
