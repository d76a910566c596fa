"""What the benchmarks of suggesting and of the peers share, and the parts of the latter."""
