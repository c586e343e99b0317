"""What a study will cost, from the shapes of its tables alone."""
