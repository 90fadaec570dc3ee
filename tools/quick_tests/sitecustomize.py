"""Python runs this first in each process of `run.py test`: pytest's own, and every kernel.

Dozens of short processes each import SymPy and matplotlib, so starting and ending them adds up.
"""

import atexit
import gc
import os
import sys

gc.set_threshold(50_000)  # An import makes many objects, and hardly any garbage.
atexit.register(gc.freeze)  # There is no need to sweep a process that is ending.
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy's idle threads would spin.

# jsonschema can do without this checker of web addresses, which takes over a second to import.
sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
