"""Claims that are linear in entropies.

terms     the quantities I(A;B|C), with sets of variables as bits
facts     what the conditions say about entropies
program   the linear programs
tactic    from a goal to a program, and from its solution to steps
copies    the search for uses of the copy lemma
"""

from proofs_checks.prove.shannon.copies import with_copies
from proofs_checks.prove.shannon.facts import entropy_facts
from proofs_checks.prove.shannon.tactic import shannon

__all__ = ["entropy_facts", "shannon", "with_copies"]
