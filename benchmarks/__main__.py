"""`python -m benchmarks [NAME]...` runs the named benchmarks, or the table of every recipe."""

import compileall
import importlib
import os
import sys
from pathlib import Path

# One thread for both sides. BLAS reads these when NumPy loads.
for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[variable] = "1"

NAMES = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)

if __name__ == "__main__":
    chosen = sys.argv[1:] or ["recipes"]
    if not set(chosen) <= set(NAMES):
        sys.exit(f"Choose from: {', '.join(NAMES)}.")
    # As installing does for the peers. Cold starts would otherwise time the compiler.
    compileall.compile_dir(Path(__file__).parents[1] / "assetgen", quiet=1)
    for name in chosen:
        benchmark = importlib.import_module(f"benchmarks.bench_{name}")
        print(f"\n{name}: {benchmark.__doc__.splitlines()[0]}", flush=True)
        benchmark.run()
