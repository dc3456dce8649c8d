"""The box's Wi-Fi and its addresses."""
