"""Proofs as a file to replay (`certificate`) and as a page to read (`outline`)."""
