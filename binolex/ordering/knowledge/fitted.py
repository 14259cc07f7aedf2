"""The fitted numbers that ship with binolex. docs/order.md says where each came from."""

import json

from binolex.bundled import DATA

FITTED_FILE = DATA / "mixing.json"
FITTED = json.loads(FITTED_FILE.read_bytes())


def save_fitted() -> None:
    """For the scripts that fit them, once they have changed `FITTED`."""
    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in FITTED.items())
    FITTED_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
