"""What joins the prover to the library."""
