"""What is done to X, y and the weights before a model sees them."""
