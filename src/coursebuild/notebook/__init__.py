"""From a built page to a Jupyter notebook."""
