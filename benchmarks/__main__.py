"""Runs every benchmark in turn. docs/benchmarks.md has the figures and says what each measures."""

import subprocess
import sys

missed = []
for name in ("speed", "rivals", "corruption", "service", "workers", "faults"):
    print(f"\n=== python -m benchmarks.{name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode:
        missed.append(name)
sys.exit(f"Missed a target or failed: {', '.join(missed)}" if missed else 0)
