"""The only part that imports MkDocs."""

from coursebuild.plugin.events import CoursePlugin

__all__ = ["CoursePlugin"]
