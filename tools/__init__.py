"""Benchmarks and upkeep. Run each as `python -m tools.NAME`; none is installed."""
