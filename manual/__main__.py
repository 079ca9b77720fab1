"""`python -m manual [PART]` rewrites the tables, the screenshot references and the pictures."""

import sys

from assetgen.core.errors import AssetgenError, unknown
from manual import pages, pictures, screenshots

PARTS = {"tables": pages.update, "screenshots": screenshots.update, "pictures": pictures.update}

try:
    for part in sys.argv[1:] or PARTS:
        if part not in PARTS:
            raise unknown("part of the manual", part, PARTS)
        print(f"Making the {part}", flush=True)
        PARTS[part]()
except AssetgenError as error:
    sys.exit(str(error))
