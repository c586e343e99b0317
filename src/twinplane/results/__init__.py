"""The typed results that stages pass on, with their files and migrations."""
