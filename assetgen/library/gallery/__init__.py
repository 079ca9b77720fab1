"""The page and contact sheets that show a library."""
