"""Other people's tables of scores."""
