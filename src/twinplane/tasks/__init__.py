"""One folder a task, whose name is the config's ``task``.

Its task.py defines ``TASK``, target.py ``TARGET`` and column.py ``COLUMN``. Planning imports the
first two, so those import neither pandas nor scikit-learn.
"""
