"""How predictions are scored. Cells import only the formulas, so a new metric refits nothing."""
