"""The fitted numbers that ship with binolex. docs/order.md says where each came from."""

import json
from pathlib import Path

FITTED_FILE = Path(__file__).parents[2] / "data" / "mixing.json"
FITTED = json.loads(FITTED_FILE.read_bytes())
