"""Each mutant that the proofs do not refute, and why it changes no rule.

The reasons are a language model's reading. The key is the function and its changed line.
"""

REASONS = {}
