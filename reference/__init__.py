"""What the tests and the benchmarks both compare with: other formulations, and known truths."""
