"""No way of calling these solvers is right. The reply must be about the one that was meant."""

from cells import check_up_to_four

# Only numbered rods get past the subtraction.
NUMBERED = """
def f(n, source, target):
    spare = 6 - source - target
    {}
"""
# Only lists get past the first line.
ON_LISTS = """
def f(n, source, spare, target):
    disk = source.pop()
    {}
"""


def test_wrong_moves_are_further_than_moves_on_no_rod():
    feedback = check_up_to_four("def f(n):\n    return [('B', 'C')]")
    assert feedback.verdict == "illegal" and "Rod B is empty" in feedback.message


def test_unreadable_output_is_further_than_silence():
    feedback = check_up_to_four(
        "def f(n, source, spare, target):\n    if source == 1:\n        return 2**n - 1"
    )
    assert feedback.verdict == "unreadable" and "It returned only 1" in feedback.message


def test_an_endless_call_is_further_than_a_crash():
    feedback = check_up_to_four(NUMBERED.format("f(n - 1, source, spare)"))
    assert feedback.verdict == "never ends" and "source=1" in feedback.reading


def test_a_silent_call_is_further_than_a_crash():
    feedback = check_up_to_four(NUMBERED.format("if source < 1: raise RuntimeError"))
    assert "I saw no moves" in feedback.message and "source=1" in feedback.reading


def test_its_own_error_is_further_than_one_about_the_kind_of_rod():
    feedback = check_up_to_four("def f(n, source, target):\n    assert 6 - source - target > n + 9")
    assert feedback.verdict == "crashed" and "AssertionError" in feedback.message


def test_a_later_crash_is_further_than_an_earlier_one():
    feedback = check_up_to_four(ON_LISTS.format("target.add(disk)"))
    assert "no attribute 'add'" in feedback.message


def test_moves_that_are_right_backwards_are_further_than_a_wrong_rod():
    feedback = check_up_to_four(
        "def f(n, a, b, c):\n    for s, t in tower(n, a, b, c):\n        print(t, '->', s)"
    )
    assert feedback.verdict == "illegal" and "Put the source first" in feedback.nudge
