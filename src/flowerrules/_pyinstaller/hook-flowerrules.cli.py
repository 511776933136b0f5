"""The command locks the files that it writes, so it needs what the package's hook leaves out."""

hiddenimports = ["filelock"]
