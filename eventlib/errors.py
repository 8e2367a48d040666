"""The two faults that a user can put right. The command line prints either as one line."""


class InputError(ValueError):
    """A file, record or option is wrong. The message names the place and the cause."""


class MissingResourceError(RuntimeError):
    """A corpus, lexicon or model is not at hand. The message says how to get it."""
