"""General operations on meshes, which know nothing of what they depict."""
