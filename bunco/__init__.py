"""A scorekeeper for Bunco."""

__version__ = "0.3.0"
