"""A task with a numeric target, to show that nothing outside a task assumes classes."""
