"""The PyInstaller hook that bundles the whole API and its data, but none of the extras."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

# These modules are bundled only if the program imports them.
_OPTIONAL = {"__main__", "_pyinstaller", "adapters", "cli", "testing"}

datas = collect_data_files("flowerrules", excludes=["**/*.po"])

# Layers load on first use, and a pickle may name any module, so imports do not show them all.
hiddenimports = collect_submodules(
    "flowerrules", lambda name: _OPTIONAL.isdisjoint(name.split("."))
)

# In a bundled program a playtest starts no worker processes, so it needs neither loky nor psutil.
# A program that draws charts must import matplotlib and filelock itself.
excludedimports = ["loky", "psutil", "matplotlib", "filelock"]
