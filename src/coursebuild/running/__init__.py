"""From the steps of a page to their results, in a process of its own."""
