"""What writes the generated files of the repository. Run each with ``python -m tools.NAME``."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
