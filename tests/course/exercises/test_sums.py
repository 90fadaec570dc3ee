"""Lesson 11: right answers found another way, and likely wrong ones."""

import pytest
from course.exercises.answers import assert_verdict, assert_verdicts


def proof(base, hypothesis, step, first=1):
    end = f"true for all n >= {first}"
    return f"Base case: {base}\nHypothesis: {hypothesis}\nStep: {step}\nConclusion: {end}"


ODD = "1 = 1^2", "1 + 3 + ... + (2k-1) = k^2"
CUBES = "n = 1: 1 = (1*2/2)^2", "true for n = k"
FRACTIONS = proof("1/2 = 1/(1+1)", "P(k)", "LHS = k/(k+1) + 1/((k+1)(k+2)) = (k+1)/(k+2)")
OTHER_WAY = "Q(k+1) = 2Q(k) + 5^k = 2(5^k - 2^k)/3 + 5^k = (5^(k+1) - 2^(k+1))/3"
VERDICTS = {  # a right answer, then wrong ones with their verdicts
    "three smallest disks": ("7 * 128", (7, "wrong")),
    "odd numbers": (
        "D(n+1) = D(n) + 2n + 1, D(0) = 0",
        ("D(n) = D(n-1) + 2n + 1, D(1) = 1", "wrong"),
        ("D(n) = 1 + 3 + ... + (2n-1)", "unfinished"),
    ),
    "sum of the odd numbers": ("n*n", ("(n+1)^2", "wrong")),
    "odd numbers proof": (
        proof(*ODD, "1 + 3 + ... + (2k-1) + (2k+1) = k^2 + 2k + 1 = (k+1)^2"),
        (proof(*ODD, "1 + 3 + ... + (2k-1) + (2k+1) = (k+1)^2"), "wrong"),
        (proof("1 = 1", ODD[1], "D(k+1) = D(k) + 2k + 1 = k^2 + 2k + 1 = (k+1)^2"), "undecided"),
        (proof(*ODD, "1 + 3 + ... + (2k-1) + 2k = k^2 + 2k"), "wrong"),
    ),
    "sum of the squares": (
        "S(k+1) = S(k) + (k+1)^2 = k(k+1)(2k+1)/6 + (k+1)^2 = (k+1)(k+2)(2k+3)/6",
        ("1 + 4 + ... + k^2 + (k+1)^2 = k(k+1)(2k+1)/6 + (k+1)^2", "unfinished"),
    ),
    "sixths": (
        "Q(n) = Q(n-1) + 7^(n-1), Q(1) = 1",
        ("Q(n) = 7Q(n-1) + 6, Q(0) = 0", "wrong"),
        ("Q(n) = Q(n-1) + 7^n/7, Q(0) = 0", "unfinished"),
    ),
    "oblongs": ("n(n+1)(2n+1)/6 + n(n+1)/2", ("n^3 + 1", "wrong")),  # OEIS A007290
    "sum of the cubes": (
        proof(*CUBES, "Σ(i=1 to k+1) i^3 = k^2(k+1)^2/4 + (k+1)^3 = (k+1)^2(k+2)^2/4"),
        (proof(*CUBES, "1 + 8 + ... + (k+1)^3 = ((k+1)(k+2)/2)^2"), "wrong"),
    ),
    "sum of the fractions": (("n/(n+1)", FRACTIONS), (("1/(n+1)", FRACTIONS), "wrong")),
    "thirds": (
        ("Q(n) = 2Q(n-1) + 5^(n-1), Q(0) = 0", proof("Q(0) = 0 = (1 - 1)/3", "P(k)", OTHER_WAY, 0)),
        (("Q(n) = 5Q(n-1) + 2^(n-1), Q(1) = 1", OTHER_WAY), "unfinished"),
        (("Q(n) = 5Q(n-1) + 2, Q(0) = 0", ...), "wrong"),
    ),
}


@pytest.mark.parametrize("name", VERDICTS)
def test_exercise(name):
    assert_verdicts(name, *VERDICTS[name])


@pytest.mark.parametrize(
    "label, verdict", [("", "correct"), ("For n = 1,", "correct"), ("For n = 2,", "undecided")]
)
def test_a_base_case_is_about_the_n_that_it_names(label, verdict):
    step = "1 + 3 + ... + (2k-1) + (2k+1) = k^2 + (2k+1) = (k+1)^2"
    work = proof(f"{label} {ODD[0]}", ODD[1], step)
    assert_verdict("odd numbers proof", work, verdict)


@pytest.mark.parametrize("sign, verdict", [("+", "correct"), ("-", "unreadable")])
def test_the_sign_before_the_dots_is_read(sign, verdict):
    chain = f"1 + 4 {sign} ... + k^2 + (k+1)^2 = k(k+1)(2k+1)/6 + (k+1)^2 = (k+1)(k+2)(2k+3)/6"
    assert_verdict("sum of the squares", chain, verdict)
