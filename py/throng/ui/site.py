"""What the host of this copy says about it: see docs/hosting.md."""

import js


def link_to(fragment: str) -> str:
    return f"{js.location.origin}{js.location.pathname}{fragment}"
