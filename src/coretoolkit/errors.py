"""The library's one exception."""


class DataError(ValueError):
    """The data or the formula cannot be used. The message says where, and what to do."""
