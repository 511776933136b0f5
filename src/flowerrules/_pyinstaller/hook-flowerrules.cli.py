"""What the command needs beyond the package's hook, which leaves the command out."""

from PyInstaller.utils.hooks import collect_submodules

# Subcommands are imported by name when they run, and they lock the files that they write.
hiddenimports = [*collect_submodules("flowerrules.cli"), "filelock"]
