"""Runs and weaves the pages of a course: read, run, typeset, weave. `plugin` connects MkDocs."""
