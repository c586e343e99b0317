"""Classifiers written as a MATLAB, R or Python script, which run in an interpreter of their own."""
