"""How long and where Hypothesis searches. Unset, these give the same short run every time."""

import os

EFFORT = int(os.environ.get("SEARCH_EFFORT", "1"))  # multiplies the number of examples
SEED = int(os.environ.get("SEARCH_SEED", "1"))
