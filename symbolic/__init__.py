"""What is true of a table: exact values, bounds and models."""

from symbolic.errors import InputError
from symbolic.table import Table

__all__ = ["InputError", "Table"]
