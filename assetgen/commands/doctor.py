"""Which GL the previews use."""

from assetgen.renderer.backend import Device, choose_backend


def doctor() -> Device:
    """Opens a context and draws with the real shaders. Without GL, the error says what to get."""
    choose_backend()
    from assetgen.preview.pictures import tried_device

    return tried_device()
