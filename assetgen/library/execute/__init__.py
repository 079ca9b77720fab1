"""Runs a library's jobs, on this machine or on a cluster."""
