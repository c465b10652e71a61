"""Pictures in, playing cards at places out."""

import os

# Or onnxruntime, from the moment that it is imported, reports to its maker under a lasting identifier.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
