"""The errors that are a user's to fix."""


class MoorError(ValueError):
    """Bad input or a bad setting. The message is one line that names the cause."""


class NotApplicable(MoorError):
    """The data cannot feed this model or table. The message says what is missing."""
