"""The driver behind the Python API: a loop over the plan, in a process of its own."""
