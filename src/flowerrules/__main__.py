"""``python -m flowerrules``."""

from flowerrules.cli import main

if __name__ == "__main__":
    main()
