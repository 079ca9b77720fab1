"""Draws a layout with OpenGL.

`backend` and `view` import no GL. Call `backend.choose_backend()` before importing the rest.
"""
