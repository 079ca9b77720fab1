"""Builds a library: many bundles from one short TOML file."""
