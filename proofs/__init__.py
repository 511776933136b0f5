"""The formal specifications of both games, their proofs, and the bridge to the library."""
