"""The error that a host reads as one plain sentence, with no traceback."""


class HostError(Exception):
    """Something that the person running Forca Sigma can fix; the message says how."""
