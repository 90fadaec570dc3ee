"""Any function, against one that is known to be right.

PYTEST_DONT_REWRITE: an older pytest moves the lambdas in an assert, and a repair needs their lines.
"""

import io
import logging
from functools import cache
from itertools import combinations, count
from unittest.mock import ANY

import numpy
import pytest
from cells import function_f

from hanoi_edu import (
    HanoiError,
    check_answer,
    check_function,
)

SIZES = [(n,) for n in range(5)]


def pairs(n):
    return list(combinations(range(n), 2))


@pytest.mark.parametrize(
    "function",
    [
        lambda n: combinations(range(n), 2),
        lambda n: tuple(map(list, pairs(n))),
        lambda n: ((x for x in pair) for pair in pairs(n)),
        lambda n: numpy.array(pairs(n)),
        lambda n: [numpy.array(pair, float) for pair in pairs(n)],
    ],
)
def test_any_kind_of_sequence_will_do(function):
    feedback = check_function(pairs, function, SIZES, why="So.", nudge="No.")
    assert str(feedback) == "✓ Correct. Right in all 5 cases that I tried. So."


@pytest.mark.parametrize(
    ("truth", "result", "ok"),
    [
        (1, ANY, False), ([1], [ANY], False), ({1: 2}, {1: ANY}, False), (None, 0, False),
        (1, [1], False), (1, numpy.array([1, 1]), False), ([1, 2], [1], False),
        ([1], [1, 2], False),
        ("ab", ["a", "b"], False), ([1], {1}, False), ({1: 2}, {1: 2, 3: 4}, False),
        (2**64 - 1, 2.0**64, False), (0.3, 0.31, False), (0.3, "0.3", False),
        (0.3, 0.1 + 0.2, True), (1, numpy.int64(1), True), ({1: [2]}, {1: (2,)}, True),
        ({1}, frozenset([1]), True), ([0, 1], range(2), True),
    ],
)  # fmt: skip
def test_what_counts_as_the_same(truth, result, ok):
    feedback = check_function(lambda: truth, lambda: result, [()])
    assert feedback.verdict == ("correct" if ok else "wrong")


def test_a_key_is_applied_to_both_and_is_guarded():
    def backwards(n):
        return pairs(n)[::-1]

    assert not check_function(pairs, backwards, SIZES)
    assert check_function(pairs, backwards, SIZES, key=sorted)
    assert check_function(backwards, lambda n: iter(pairs(n)), SIZES, key=sorted)
    assert check_function(pairs, lambda n: 7, SIZES, key=sorted).verdict == "wrong"


def test_a_difference_deep_in_a_long_result_is_shown():
    long = list(range(50))
    assert check_function(lambda: long, lambda: [*long[:-1], 0], [()]).details == (
        "At [49] it has 0, not 49.",
    )
    assert "49 items, and should have 50" in str(
        check_function(lambda: long, lambda: long[1:], [()])
    )


def test_arguments_that_are_changed():
    def drain(items):
        return sum(items.pop() for _ in items[:])

    cases = [([2, 1],)]
    feedback = check_function(sum, drain, cases)
    assert feedback.ok and "changes what it is given" in str(feedback) and cases == [([2, 1],)]
    assert check_function(list.sort, lambda items: items.reverse(), cases).details == ()
    assert check_function(list.sort, lambda items: items.clear(), cases).message == (
        "lambda([2, 1]) leaves [], and should leave [1, 2]."
    )


def test_state_lasts_between_cases_and_is_then_put_back():
    def upto(n, found=[]):  # noqa: B006
        found += range(n)
        return found

    for _ in range(2):
        feedback = check_function(range, upto, SIZES)
        assert feedback.message.startswith("upto(2) returns [0, 0, 1]")
        assert upto.__defaults__ == ([],)


def test_right_but_too_slow():
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)

    @cache
    def quick(n):
        return n if n < 2 else quick(n - 1) + quick(n - 2)

    known = {0: 0, 1: 1, 10: 55, 80: 23416728348467685}  # OEIS A000045
    cases = [(n,) for n in known]
    feedback = check_function(known.get, fib, cases, nudge="Remember.")
    assert (feedback.verdict, feedback.nudge) == ("too slow", "Remember.")
    assert feedback.message == "It is right for 3 small cases, but too slow for fib(80)."
    assert check_function(known.get, quick, cases) and quick.cache_info().currsize == 0


def test_counting_up_to_a_huge_move_is_too_slow():
    def disk_of(m):
        for k in range(1, m + 1):
            disk = (k & -k).bit_length()
        return disk

    assert "small cases, but too slow" in str(check_answer("disk of a move", disk_of))


def test_an_endless_case_is_not_called_slow():
    def stuck(n):
        return n if n < 3 else stuck(n)

    assert check_function(abs, stuck, SIZES).verdict == "never ends"
    assert check_function(abs, stuck, [(3,)]).verdict == "never ends"
    deep = check_function(abs, down := lambda n: n and down(n - 1) + 1, [(9,), (10**6,)])
    assert "too deep for" in deep.message
    assert check_function(abs, lambda n: count(), SIZES).verdict == "never ends"


def test_a_repair_is_offered_only_when_it_works():
    def power(n):
        return 2 ^ n - 1

    def halve(n):
        return n / 2

    def parity(n):  # ^ is meant, and so is /.
        return int(n / 1) ^ 1

    assert "written **" in check_function(lambda n: 2**n - 1, power, SIZES).nudge
    assert "use //" in check_function(lambda n: n // 2, halve, SIZES).nudge
    assert "written **" in check_function(lambda n: n * n, lambda n: n ^ 2, SIZES).nudge
    assert check_function(lambda n: n ^ 2, parity, SIZES, nudge="Ours.").nudge == "Ours."
    assert (power(3), halve(1)) == (0, 0.5)


def test_a_learners_endless_methods_are_stopped(monkeypatch):
    monkeypatch.setattr("hanoi_edu.checks.results.MOST_LINES", 10_000)

    class Awkward:
        def __repr__(self, *others):
            while True:
                pass

        __eq__ = __str__ = __repr__

    class AwkwardError(Exception):
        __str__ = Awkward.__repr__

    def raises(n):
        raise AwkwardError

    feedback = check_function(abs, lambda n: Awkward(), SIZES)
    assert feedback.message == "lambda(0) returns <Awkward>, and should return 0."
    assert "stopped with AwkwardError" in check_function(abs, raises, SIZES).message


def test_work_that_is_not_ready():
    def stub(n):
        raise NotImplementedError

    assert check_function(abs, stub, SIZES).verdict == "not attempted"
    assert check_function(abs, ..., SIZES).verdict == "not attempted"
    assert "no brackets" in check_function(abs, None, SIZES).message
    assert "Return the value" in check_function(abs, lambda n: print(n), SIZES).nudge
    assert check_function(abs, lambda n: 1 // 0, SIZES, nudge="No.").nudge == ""
    crash = check_function(abs, lambda n: {}[object()], SIZES)
    assert "KeyError: <object object>" in crash.message
    for cases in ([], [1, 2], 5):
        with pytest.raises(HanoiError, match="cases as tuples"):
            check_function(abs, abs, cases)
    with pytest.raises(HanoiError, match="key must be a function"):
        check_function(abs, abs, SIZES, key="sorted")


def test_only_a_function_that_prints_in_place_of_returning_is_told_so():
    for function in (lambda n: {}.get(n), lambda n: print(n) or -1):
        feedback = check_function(abs, function, SIZES)
        assert feedback.verdict == "wrong" and "printed" not in feedback.nudge


@pytest.mark.parametrize(
    "exercise, text",
    [
        ("routes", "def f(e, n): return f(e - 1, n) + f(e, n - 1) if e and n else 1"),
        (
            "journey of a disk",
            "def f(disk, n, a, b, c):\n if n == 0: return []\n own = [(a, c)] if n == disk else []"
            "\n return f(disk, n - 1, a, c, b) + own + f(disk, n - 1, b, a, c)",
        ),
    ],
)
def test_slow_code_is_told_of_its_calls(exercise, text):
    feedback = check_answer(exercise, function_f(text))
    assert feedback.verdict == "too slow" and "Which calls are needless" in str(feedback)
    assert "base case" not in str(feedback) and " is made " in str(feedback)


@pytest.mark.parametrize(
    "exercise, text, chain",
    [
        ("stairs", "def f(n): return 1 if n == 0 else f(n-1) + f(n-2)", "f(1) → f(-1) → f(-2)"),
        (
            "disks in turn",
            "def f(n): return [1] if n == 1 else f(n-1) + [n] + f(n-1)",
            "f(0) → f(-1) → f(-2)",
        ),
    ],
)
def test_endless_code_is_shown_running_past_its_base_case(exercise, text, chain):
    feedback = check_answer(exercise, function_f(text))
    assert feedback.verdict == "never ends" and chain in str(feedback)


def countdown(n):
    if n:
        print(n)
        countdown(n - 1)


@pytest.mark.parametrize(
    "body, says",
    [
        ("if n: print(n, ''); f(n - 1)", "✓ Correct"),
        ("n += 0", "f(1) prints nothing on line 1, and should print “1”."),
        ("if n: f(n - 1); print(n)", "f(2) prints “1” on line 1, and should print “2”."),
        ("if n >= 0: print(n); f(n - 1)", "f(0) prints “0” on line 1, and should print nothing."),
        ("return n or None", "Print it instead"),
    ],
)
def test_a_reference_that_prints_is_compared_by_its_lines(capsys, body, says):
    feedback = check_function(countdown, function_f(f"def f(n):\n {body}"), SIZES, recursion=True)
    assert says in str(feedback) and capsys.readouterr().out == ""


def test_a_learners_logging_reaches_no_stream():
    """nbgrader gives no mark for a test cell that has written to stderr."""
    logger, stream = logging.Logger("mine"), io.StringIO()
    logger.addHandler(logging.StreamHandler(stream))
    assert check_function(abs, lambda n: logger.debug("here") or n, SIZES)
    logger.debug("afterwards")
    assert stream.getvalue() == "afterwards\n"
