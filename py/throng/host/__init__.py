"""What runs on a computer rather than in the page: the site's build, its server and its relay."""


class HostError(Exception):
    """A problem that the person at the terminal can fix. The message says how."""
