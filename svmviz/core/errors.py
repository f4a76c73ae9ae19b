class DataError(ValueError):
    """Input that cannot be used. The message names the cause."""
