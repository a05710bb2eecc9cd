"""The claim language: text, syntax tree, and exact value at a witness."""
