"""The last stage: choose the study's winner, fit it on the whole table and save it."""
