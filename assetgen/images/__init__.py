"""General operations on images, in NumPy."""
