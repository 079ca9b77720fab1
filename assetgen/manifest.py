"""The types of a `Manifest`'s fields. manifest.pyi lists them."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub("assetgen", __file__)
