"""What the hinge and least-squares models build their problems from."""
