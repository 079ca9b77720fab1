"""Trees and bushes: wood, foliage and bark, as a species describes them."""
