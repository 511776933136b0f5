"""The hooks that tell PyInstaller which parts of this package to bundle."""

from pathlib import Path


def hook_dirs() -> list[str]:
    """PyInstaller calls this through the entry point ``pyinstaller40``."""
    return [str(Path(__file__).parent)]
