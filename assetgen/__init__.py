"""Short Python recipes that build nature assets which already move."""

import lazy_loader

# Names load on first use, since imports are most of a small build's time. The stub lists them.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub("assetgen", __file__)
