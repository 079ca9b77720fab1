import pytest

from assetgen import build, engines


@pytest.mark.slow
def test_engine_files_are_listed_in_an_order_that_no_system_changes():
    """Windows sorts paths without regard to letter case, and Unity's package has both cases."""
    files = build("grass_strand", engines=engines.names(), preview=False).manifest.files
    for name in engines.names():
        shared = engines.shared_files([name])
        listed = [path for path in files if path in shared]
        assert len(listed) > 1 and listed == sorted(listed)
