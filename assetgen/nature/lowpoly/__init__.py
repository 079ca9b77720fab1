"""The low-poly style: flat-shaded solid shapes that all wear one material."""
