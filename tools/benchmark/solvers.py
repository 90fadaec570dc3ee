"""Checking solvers."""

import hanoi_edu as hanoi
from hanoi_edu import classic, twisted

from . import print_times
from .puzzle import classic_generator, twisted_generator


def endless(n: int, a: str, b: str, c: str) -> None:
    while n > 0:
        n += 1


def endless_printing(n: int, a: str, b: str, c: str) -> None:
    while n > 0:
        print(a, c)


def goes_home(n: int, a: str, b: str, c: str) -> None:
    if n:
        goes_home(n - 1, a, c, b)
        print(a, c)
        goes_home(n - 1, b, c, a)


def measure() -> None:
    print_times(
        {
            "check_solver, classic": lambda: hanoi.check_solver(classic, classic_generator),
            "check_solver, twisted": lambda: hanoi.check_solver(twisted, twisted_generator),
            "check_solver, a bug": lambda: hanoi.check_solver(classic, goes_home),
            "check_solver, endless printing": lambda: hanoi.check_solver(classic, endless_printing),
            "check_solver, an endless loop": lambda: hanoi.check_solver(classic, endless),
        }
    )
