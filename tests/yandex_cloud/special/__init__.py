"""The methods that do more than keep and show a request."""

from . import compute, identity, network
from .registry import Request, handler

__all__ = ["Request", "compute", "handler", "identity", "network"]
