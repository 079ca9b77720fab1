"""The window in which an asset is tuned. `launch`, `session`, `export` and `watch` import no GL."""
