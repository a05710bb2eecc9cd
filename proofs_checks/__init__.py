"""Whether a claim is true: proofs that a kernel checks, and exact counterexamples."""
