"""What both games are made of. Its public names import from :mod:`flowerrules`."""
