from assetgen import build, engines


def test_engine_files_are_listed_in_an_order_that_no_system_changes():
    """Windows sorts paths without regard to letter case, and Unity's package has both cases."""
    files = build("grass_strand", engines=engines.names(), preview=False).manifest.files
    for name in engines.names():
        shared = [path for path in files if path in engines.shared_files([name])]
        assert len(shared) > 1 and shared == sorted(shared)
