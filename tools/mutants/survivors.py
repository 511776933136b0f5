"""Each mutant that the proofs let pass, and why it changes no rule.

``survivors.json`` gives them one by one: the function, its changed line, and a reason, which is a
language model's reading.
"""

import json
from pathlib import Path

_BY_FUNCTION = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
REASONS = {(name, new): why for name, lines in _BY_FUNCTION.items() for new, why in lines.items()}
