"""The specification of Bella Blümchen, and its proofs."""
