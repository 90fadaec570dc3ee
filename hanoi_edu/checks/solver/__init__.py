"""Checking a solver. It is read in three steps.

1. conventions.py lists the ways to call it.
2. one_call.py finds the moves that each call gave.
3. choice.py takes the reading that gets furthest.

Then check.py says what went wrong, unless doubts.py finds that the fault may be ours.
"""
