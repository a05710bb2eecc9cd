"""The error that bad input raises."""


class InputError(ValueError):
    """A table, claim, file or option is unusable. The message names the cause and the place."""
