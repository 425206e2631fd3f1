from typing import Any

class JsException(Exception):
    name: str
    message: str

def __getattr__(name: str) -> Any: ...
