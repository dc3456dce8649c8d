"""Taps from phones and tables' boxes: which count, which are held, and what must be asked. Pure."""
