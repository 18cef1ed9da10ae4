"""The one kind of error that is the user's to fix."""


class UserError(Exception):
    """Bad input or a missing resource. The message is shown as it is, with no traceback."""
