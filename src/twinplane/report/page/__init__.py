"""report.html: one file that holds its own figures, styles, scripts and data."""
