"""The specification of Kota Bunga, and its proofs."""
