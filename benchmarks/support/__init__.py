"""What the benchmarks share. These modules measure nothing themselves."""
