"""What every package shares: parameters, errors, limits, colours and array helpers."""
