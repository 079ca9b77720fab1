"""The Godot project that `--walk` gives."""

from pathlib import Path

from assetgen.core.errors import AssetgenError
from assetgen.engines.godot.walk import PROJECT, project_file
from assetgen.engines.walking import walk_scene


def start_project(bundle: Path, dry_run: bool) -> str:
    """Makes the bundle's parent a project, unless it is in one. Returns how to start walking."""
    folders = bundle.resolve().parents
    project = next((each for each in folders if (each / PROJECT).is_file()), None)
    play = f"Open {bundle.parent / PROJECT} in Godot, and press Play."
    if project:
        scene = bundle.resolve().relative_to(project) / walk_scene(bundle.name)
        if f'"res://{scene.as_posix()}"'.encode() in (project / PROJECT).read_bytes():
            return play
        return f"The project in {project} keeps its main scene. Open {scene} there, and press F6."
    if not dry_run:
        try:
            bundle.parent.mkdir(parents=True, exist_ok=True)
            with (bundle.parent / PROJECT).open("xb") as file:
                file.write(project_file(bundle.name))
        except OSError as error:
            raise AssetgenError(f"Cannot write {bundle.parent / PROJECT}: {error}.") from error
    return play
