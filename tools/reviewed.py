"""``python -m tools.reviewed`` records the text of what the proofs trust, once you have read it."""

import json

from proofs.bridge.assumptions import REVIEWED, trusted_text

if __name__ == "__main__":
    text = json.dumps(trusted_text(), indent=1, ensure_ascii=False)
    REVIEWED.write_text(text + "\n", encoding="utf-8")
