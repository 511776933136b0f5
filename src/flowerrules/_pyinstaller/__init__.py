"""The hooks that tell PyInstaller what a frozen program needs of this package."""

from pathlib import Path


def hook_dirs() -> list[str]:
    """PyInstaller calls this through the entry point ``pyinstaller40``."""
    return [str(Path(__file__).parent)]
