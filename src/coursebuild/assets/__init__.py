"""Files that the build copies into the site."""
