"""The two ways in which an exact computation gives no answer."""


class Undefined(ArithmeticError):
    """An argument is outside its function's domain."""


class Undecided(ArithmeticError):
    """A limit on precision or size was reached before the answer was certain."""
