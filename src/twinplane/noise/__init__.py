"""Polluting the training rows."""
