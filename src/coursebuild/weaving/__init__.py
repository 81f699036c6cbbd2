"""From a page and its results to Markdown and the HTML that belongs in it."""
