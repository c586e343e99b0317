"""Which rows of a table have a suspect label, are outliers, or contradict each other."""
