"""The PyInstaller hook for a program that imports ``flowerrules.cli``.

It adds the subcommands and filelock, which ``hook-flowerrules.py`` leaves out.
"""

from PyInstaller.utils.hooks import collect_submodules

# Subcommands are imported by name when they run, and they lock the files that they write.
hiddenimports = [*collect_submodules("flowerrules.cli"), "filelock"]
