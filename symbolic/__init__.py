"""What is true of a table: exact values, bounds and models."""
