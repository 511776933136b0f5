"""A table in the browser, built on the public names of flowerrules."""
