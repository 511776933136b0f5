"""Speed, memory and strength, each as a ratio within one run. ``nox -s bench`` runs them."""
