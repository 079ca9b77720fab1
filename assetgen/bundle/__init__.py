"""Bundles on disk: glTF and PNG files, the manifest, safe writing and checks."""
