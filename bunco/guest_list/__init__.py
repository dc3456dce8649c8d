"""Reads a guest list from a file."""
