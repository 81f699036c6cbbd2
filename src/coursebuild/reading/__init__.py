"""From a Markdown file to a `Page`."""
