"""The games in other frameworks: :mod:`.pettingzoo` and :mod:`.openspiel`, each with its extra."""
