"""The things that recipes make. Each keeps its shape, paint and assembly together."""
