"""The table's own words, by language and key."""

import tomllib
from importlib.resources import files

TEXTS = tomllib.loads((files("web_table") / "texts.toml").read_text(encoding="utf-8"))
LANGUAGES = tuple(TEXTS)  # the library may speak more
