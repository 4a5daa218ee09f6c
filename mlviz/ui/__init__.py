"""The Streamlit pages. No other package imports Streamlit."""

import os
import sys

# Visitors already run side by side, and on data this small more threads only add waiting.
# Scikit-learn reads this when it is first imported, which is after the first page starts.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Megabytes of distances at a time, in workers too. The default is more than a small host has.
os.environ.setdefault("SKLEARN_WORKING_MEMORY", "16")
# An answer changes threads many times on its way out, and each time would wait 5 ms behind a fit.
sys.setswitchinterval(0.001)
