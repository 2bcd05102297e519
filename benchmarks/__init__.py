"""Run each as `python -m benchmarks.NAME`. It prints its targets, and exits with 1 on a miss."""
