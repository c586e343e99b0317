"""``run_study``, ``load_study``, ``compare``, ``audit`` and ``rank``, which commands call too."""
