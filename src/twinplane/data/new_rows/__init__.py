"""Rows to classify, read as a model's training rows were. No column's type is guessed again."""
