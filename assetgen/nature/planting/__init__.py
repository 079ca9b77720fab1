"""Where the copies of plants and rocks stand."""
