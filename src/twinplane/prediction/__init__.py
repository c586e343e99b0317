"""A study's winner as a model: fitted on the whole table, calibrated, saved and loaded."""
