"""``python -m tools.reviewed`` records the text of what the proofs trust, once you have read it."""

import json

from proofs.bridge.premises import REVIEWED, digests

if __name__ == "__main__":
    REVIEWED.write_text(json.dumps(digests(), indent=1, sort_keys=True) + "\n", encoding="utf-8")
