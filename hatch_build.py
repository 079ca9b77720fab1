"""Makes an editable install work from a folder whose name has accents.

hatchling writes the folder into a `.pth` file as UTF-8. Python 3.11 reads that in the locale's
encoding, so on Windows it misses the package or does not start at all.
"""

import base64
import hashlib
import re
from typing import Any
from zipfile import ZipFile

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AsciiPathFile(BuildHookInterface):  # type: ignore[type-arg]
    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        # Editors follow only a plain path, so one that is safe stays plain.
        if version != "editable" or self.root.isascii():
            return
        with ZipFile(artifact_path) as wheel:
            files = {entry: wheel.read(entry) for entry in wheel.infolist()}
        (path_file,) = (entry for entry in files if entry.filename.endswith(".pth"))
        (record,) = (entry for entry in files if entry.filename.endswith("/RECORD"))
        files[path_file] = line = f"import sys; sys.path.append({self.root!a})\n".encode()
        digest = base64.urlsafe_b64encode(hashlib.sha256(line).digest()).rstrip(b"=")
        row = b"\\1,sha256=%b,%d" % (digest, len(line))
        files[record] = re.sub(rb"(\.pth),[^,]*,\d+", row, files[record])
        with ZipFile(artifact_path, "w") as wheel:
            for entry, data in files.items():
                wheel.writestr(entry, data)
