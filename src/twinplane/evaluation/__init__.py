"""Splitting, noise, tuning and scoring of one cell."""
