"""The packaged schema. ``python -m tests.records.test_schema`` renews its options."""

import json

from flowerrules.records.schema import records_schema
from tests.traceability.scan import ROOT

FILE = ROOT / "src/flowerrules/records/records.schema.json"


def laid_out(value, margin="", used=0):
    """JSON, with whatever fits on a line on one line."""
    if used + len(flat := json.dumps(value)) < 100 or not isinstance(value, dict | list):
        return flat
    inner = margin + "  "
    if isinstance(value, list):
        return (
            "[\n"
            + ",\n".join(inner + laid_out(v, inner, len(inner)) for v in value)
            + f"\n{margin}]"
        )
    keys = {f'{inner}"{key}": ': item for key, item in value.items()}
    return (
        "{\n"
        + ",\n".join(k + laid_out(v, inner, len(k)) for k, v in keys.items())
        + f"\n{margin}}}"
    )


def test_the_packaged_schema_has_every_option():
    assert json.loads(FILE.read_bytes()) == records_schema(), __doc__


if __name__ == "__main__":
    FILE.write_text(laid_out(records_schema()) + "\n", encoding="utf-8")
