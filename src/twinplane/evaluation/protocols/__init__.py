"""One file a way to choose the test rows. It defines ``PROTOCOL``.

Planning imports these, so they import scikit-learn and pandas only once they split a table.
"""
