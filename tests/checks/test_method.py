"""Work is held to the method that is asked for, and nobody waits for a verdict on a slow one."""

import pytest
import sympy
from cells import check_up_to_four, define
from IPython.core.interactiveshell import InteractiveShell
from matplotlib import pyplot

from hanoi_edu import (
    HanoiError,
    check_answer,
    check_function,
    check_solver,
    classic,
)

LOOP = "def f(n):\n a = b = 1\n for _ in range(n): a, b = b, a + b\n return a"
PLAIN = "def f(n): return f(n - 1) + f(n - 2) if n > 1 else 1"
MEMO = "m = {0: 1, 1: 1}\ndef f(n):\n if n not in m: m[n] = f(n - 1) + f(n - 2)\n return m[n]"


@pytest.mark.parametrize(
    "exercise, text, verdict",
    [
        ("stairs", LOOP, "not recursive"),
        ("stairs", PLAIN, "correct"),
        ("stairs", f"from functools import cache\n@cache\n{PLAIN}\nf(20)", "correct"),
        ("stairs", PLAIN.replace("f(", "g(") + "\ndef f(n): return g(n)", "correct"),
        ("stairs", MEMO, "correct"),
        ("stairs", f"{MEMO}\nf(20)", "undecided"),
        ("first recursion", "def f(n): return list(range(n, 0, -1))", "not recursive"),
        (
            "first recursion",
            "def f(n):\n r = []\n for x in f(n - 1) if n else []: r += [x]\n"
            " return [n] + r if n else r",
            "wrong method",
        ),
        ("routes", "from math import comb\ndef f(e, n): return comb(e + n, e)", "not recursive"),
        (
            "subsets",
            "def f(items):\n r = [[]]\n for x in items: r += [y + [x] for y in r]\n return r",
            "not recursive",
        ),
        (
            "one way costs",
            "import hanoi_edu as h\ndef f(n, a, b):\n"
            " return h.min_moves(h.Variant('x', allowed='AB BA BC CB CA', source=a, target=b), n)",
            "borrowed",
        ),
    ],
)
def test_the_method_that_an_exercise_names(exercise, text, verdict):
    assert check_answer(exercise, define(text)["f"]).verdict == verdict


def test_a_teacher_can_ask_for_a_method():
    loop, plain = (define(text)["f"] for text in (LOOP, PLAIN))
    lazy = define(f"{LOOP.replace('f(', 'given(')}\ndef f(n): return given(n)")["f"]
    cases = [(n,) for n in range(6)]
    assert check_function(loop, plain, cases) and check_function(plain, loop, cases)
    assert check_function(loop, plain, cases, recursion=False).verdict == "recursive"
    assert check_function(loop, lazy, cases, without=["given"]).verdict == "borrowed"
    with pytest.raises(HanoiError, match="list of functions"):
        check_function(loop, lazy, cases, without="given")


@pytest.mark.parametrize(
    "count", ["set(permutations('E' * e + 'N' * n))", "list(combinations(range(e + n), e))"]
)
def test_brute_force_in_c_is_stopped_before_the_hopeless_case(count, monkeypatch):
    monkeypatch.setattr("hanoi_edu.tracing.guard.MOST_MEMORY", 10**9)  # or that may stop it first
    text = f"from itertools import *\ndef f(e, n):\n assert e + n < 25\n return len({count})"
    assert "too slow for f(40, 40)" in check_answer("routes", define(text)["f"]).message


def test_an_exercise_that_bars_making_the_moves():
    text = (
        "from hanoi_edu import *\ndef f(n, d): return sum(m.disk == d for m in solve(twisted, n))"
    )
    assert check_answer("twisted moves of a disk", define(text)["f"]).verdict == "too slow"


def test_a_solver_that_draws_puts_nothing_in_the_cell(monkeypatch):
    shell, shown = InteractiveShell.instance(), []
    monkeypatch.setattr(shell.display_pub, "publish", lambda *x, **y: shown.append(y))
    space = define(
        "from IPython.display import display\nimport matplotlib.pyplot as plt\n"
        "def f(n, a, b, c):\n if n:\n  f(n - 1, a, c, b)\n  print(a, c)\n  display(n)\n"
        "  if n == 2: plt.figure(); plt.show(); plt.figure()\n  f(n - 1, b, a, c)"
    )
    figures = pyplot.get_fignums()
    try:
        assert check_solver(classic, space["f"], up_to=3)
        assert shown == [] and pyplot.get_fignums() == figures
        space["display"](1)
        assert len(shown) == 1
    finally:
        InteractiveShell.clear_instance()


DECORATED = """
def logged(function):
    def inner(*arguments):
        return function(*arguments)
    return inner

@logged
def move(m, rods):
    return rods[(m & m - 1) % 3], rods[((m | m - 1) + 1) % 3]

@logged
def f(n):
    return {}
"""


def test_a_shared_decorator_is_no_recursion():
    loop = "[move(m, 'ABC' if n % 2 else 'ACB') for m in range(1, 2**n)]"
    assert check_up_to_four(DECORATED.format(loop), recursion=False).verdict == "correct"
    assert check_up_to_four(DECORATED.format("tower(n)"), recursion=False).verdict == "recursive"


@pytest.mark.parametrize("name", ["solve", "search"])
def test_the_courses_own_solvers_are_borrowed(name):
    space = define(f"import hanoi_edu\ndef f(n): return hanoi_edu.{name}(hanoi_edu.classic, n)")
    assert check_answer("no recursion", space["f"]).verdict == "borrowed"


@pytest.mark.parametrize(
    "text, verdict",
    [
        (f"{LOOP.replace('f(', 'g(')}\ndef f(n):\n if n: f(n - 1)\n return g(n)", "not recursive"),
        (f"{LOOP.replace('f(', 'g(')}\ndef f(n): return f(0) * g(n) if n else 1", "not recursive"),
        (
            f"{LOOP.replace('f(', 'g(')}\ndef f(n): return f(1) + 1 if n == 2 else g(n)",
            "not recursive",
        ),
        (
            "def f(n):\n def go(k, a, b): return a if k >= n else go(k + 1, b, a + b)\n"
            " return go(0, 1, 1)",
            "correct",
        ),
        (
            f"{LOOP.replace('f(', 'g(')}\ndef f(n, ok=0): return g(n) if ok else f(n, 1)",
            "undecided",
        ),
        ("def f(n, a=1, b=1): return f(n - 1, b, a + b) if n else a", "correct"),
        (
            "def f(n):\n ends = []\n def go(k):\n  if k == 0: ends.append(1)\n"
            "  if k > 0: go(k - 1); go(k - 2)\n go(n)\n return len(ends)",
            "correct",
        ),
        (
            "def up(n):\n if n == 0: yield ()\n for s in (1, 2):\n"
            "  if s <= n: yield from up(n - s)\n"
            "def f(n): return len(list(up(n)))",
            "correct",
        ),
    ],
)
def test_the_recursion_must_do_the_work(text, verdict):
    assert (feedback := check_answer("stairs", define(text)["f"])).verdict == verdict, str(feedback)


@pytest.mark.parametrize(
    "body, has_loop",
    [
        ("while n: n, total = n - 1, total + n\n return total", True),
        ("return sum(k for k in range(n + 1))", True),
        ("return sum([k for k in range(n + 1)])", True),
        (
            "try: 1 / n\n except ZeroDivisionError: total = -1\n"
            " return 0 if total else n + f(n - 1)",
            False,
        ),
    ],
)
def test_a_teacher_can_bar_loops(body, has_loop):
    function = define(f"def f(n):\n total = 0\n {body}")["f"]
    feedback = check_function(lambda n: n * (n + 1) // 2, function, [(0,), (4,)], loops=False)
    assert feedback.verdict == ("wrong method" if has_loop else "correct")


def test_halving_needs_long_cases():
    with pytest.raises(HanoiError, match="100 or more"):
        check_function(sorted, sorted, [([2, 1],)], halves=2)


def test_a_recursion_that_half_of_the_cases_do_not_need():
    text = "def f(n, d=2): return n > 1 and (d >= n or (n % d > 0 and f(n, d + 1)))"
    cases = [(n,) for n in range(1, 31)]
    assert check_function(sympy.isprime, define(text)["f"], cases, recursion=True)
