"""The GLB container, and the parts of glTF that any model uses."""
