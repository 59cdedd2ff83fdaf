class Refused(Exception):
    """Something that a person asked for cannot be done. The message says why, in their terms."""
