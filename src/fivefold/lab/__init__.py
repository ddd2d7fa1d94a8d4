"""Backtests, statistics, studies and benchmarks."""
