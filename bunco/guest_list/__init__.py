"""Reads a guest list: a file gives rows, a mapping says what they mean, and the two give a preview."""
