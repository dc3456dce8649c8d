"""The group from night to night: its people, the list at the door and the season. Pure."""
