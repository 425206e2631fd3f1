# throng/host/site/importer.py, as the page knows it.
files: dict[str, bytes]

def mount(pack: bytes) -> None: ...
