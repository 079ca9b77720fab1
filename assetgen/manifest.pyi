from .bundle.manifest import (
    MeshFile as MeshFile,
    Model as Model,
    Origin as Origin,
    ScatterEntry as ScatterEntry,
    TextureEntry as TextureEntry,
)
from .effects.declaration import Control as Control, Declaration as Declaration
