"""Predicting one of a few classes."""
