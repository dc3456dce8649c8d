"""Score sheets, results and the season, as PDF, CSV and text."""
