from pathlib import Path

SOURCE = '''\
{top}
from typing import Annotated, Literal

import assetgen as ag


@ag.recipe
def reed({parameters}) -> ag.Asset:
    """Un roseau élancé."""
    {body}
    return ag.Asset(ag.Part(ag.geometry.blades(ag.geometry.strands(height=height))))
'''
BODY_LINE = 10
HEIGHT = 'height: Annotated[float, ag.param("Height", 0.1, 3, "m")] = 1.0'


def source(top="", parameters=HEIGHT, body="pass"):
    return SOURCE.format(top=top, parameters=parameters, body=body)


def write(path="reed.py", text=None, encoding="utf-8", newline="\n", **parts):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(source(**parts) if text is None else text, encoding, newline=newline)
    return path


def height_of(asset):
    return round(float(asset.parts[0].mesh.positions[:, 1].max()), 3)
