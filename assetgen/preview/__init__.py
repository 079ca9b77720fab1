"""Pictures drawn with pyrender and the effects' own shaders.

`backend` and `view` import no GL. Call `backend.choose_backend()` before importing `pictures`.
"""
