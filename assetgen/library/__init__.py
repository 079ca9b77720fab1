"""Many bundles from one short file."""
