"""Plants, and the branches, stalks and leaf cards that they share."""
