"""Typed mathematics, read into SymPy expressions. The text is never run.

`sympify` runs its input as Python, hangs on 9^9^9^9 and misreads 2S(n-1), so this is a small
grammar instead. Whatever letters the learner uses, the result is in terms of T and n.
"""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from operator import add, mul
from typing import Any

import sympy
from sympy import Expr

from ..errors import HanoiError, TooBig, quoted
from .exact import T, combine, n, power, terms_in, tries_needed, value_at
from .expression_tree import Written
from .plain_signs import normalise

MOST_TOKENS = 300
MOST_NESTING = 20
MOST_SHIFT = 100

TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+|\\?[^\W\d_]+|//|\S")
RELATION = re.compile(r"(<=|>=|(?<![!/~])=|<|>)")
CLOSER = {"(": ")", "[": "]", "{": "}"}
FUNCTIONS = "log|ln|lg|exp|floor|ceil|min|max|sum|abs|pow|mod|sin|cos"


class Misread(HanoiError):
    """An expression could not be read. `why` is the reason alone, without the quotation."""

    def __init__(self, text: str, why: str) -> None:
        super().__init__(f"I could not read {quoted(text)}. {why}")
        self.why = why


class Reader:
    """Reads expressions that belong together, so they share their sequences and one variable.

    expression := term (("+" | "-") term)*
    term       := factor (("*" | "/" | nothing) factor)*
    factor     := "-" factor | atom ("^" factor)?
    atom       := number | variable | name index | bracketed expression | √ atom | fraction

    `names` are the sequences, if they are known. `meanings` are letters that stand for something
    else, as after "let n = k + 1".
    """

    def __init__(
        self, names: Sequence[str] = (), meanings: Mapping[str, Expr] | None = None
    ) -> None:
        self.names, self.names_are_known = list(names), bool(names)
        self.meanings = meanings or {}
        self.letter: str | None = None

    def read(self, text: str) -> Written:
        self.text, self.depth, text = text.strip(), 0, self._respelt(text)
        self.tokens = TOKEN.findall(text)[::-1]
        if len(self.tokens) > MOST_TOKENS:
            raise TooBig(f"The limit is {MOST_TOKENS} symbols in one expression. Shorten it.")
        if re.search(r"_\s*[a-z][-+]\d", text):
            raise self._error("Put a longer subscript in braces, as in a_{n-1}")
        if re.search(r"\^\s*\d+[a-z]", text):
            raise self._error("Put a longer power in brackets, as in 2^(2n)")
        written = self._expression()
        if self.tokens:
            raise self._error(f"I did not expect {quoted(self.tokens[-1])} there")
        return written

    def sequence(self, name: str) -> Any:
        """The first sequence is T. The flag keeps apart a second one that is called T."""
        return T if name == self.names[0] else sympy.Function(name, coupled=True)

    def _respelt(self, text: str) -> str:
        return text

    def _error(self, why: str) -> HanoiError:
        return Misread(self.text, f"{why}.")

    def _next(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def _take(self, *choices: str) -> str:
        return self.tokens.pop() if self._next() in choices else ""

    def _expression(self) -> Written:
        left = self._term()
        while sign := self._take("+", "-"):
            left = self._added(left, sign, self._term())
        return left

    def _added(self, left: Written, sign: str, right: Written) -> Written:
        value = combine(add, [left.expr, right.expr if sign == "+" else -right.expr])
        return Written(value, sign, (left, right))

    def _power(self, base: Expr, exponent: Expr) -> Expr:
        return power(base, exponent)

    def _term(self) -> Written:
        left = self._factor()
        while True:
            sign = self._take("*", "/", "//")
            # A number may follow with no sign only as the base of a power: (n-1)2^n.
            is_base = self._next().isdecimal() and self.tokens[-2:-1] == ["^"]
            opens = self._next().lstrip("\\").isalpha() or self._next() in (*CLOSER, "√", "∑")
            if not (sign or opens or is_base):
                return left
            if not sign and self.tokens[-2:] in (["+", "{"], ["-", "{"]):  # LaTeX hides the braces.
                raise self._error("Is the part in braces added, or multiplied? Take the braces out")
            right = self._factor()
            if sign in ("/", "//"):
                left = _quotient(left, right)
                if sign == "//" and not _always_whole(left.expr):
                    raise self._error(
                        "Python's // rounds down, which I cannot follow. Divide exactly, with /"
                    )
            else:
                runs_together = is_base or left.form in ("^", "/") or right.form == "/"
                form = "*" if sign or runs_together else "beside"
                left = Written(combine(mul, [left.expr, right.expr]), form, (left, right))

    def _factor(self) -> Written:
        self.depth += 1
        if self.depth > MOST_NESTING:
            raise TooBig(f"The limit is {MOST_NESTING} levels of brackets and powers.")
        if sign := self._take("-", "+"):
            result = self._factor()
            result = Written(-result.expr, "minus", (result,)) if sign == "-" else result
        else:
            result = self._atom()
            if self._take("^"):
                exponent = self._factor()
                if terms_in(exponent.expr):
                    raise self._error("A term of the sequence cannot stand in a power")
                result = Written(self._power(result.expr, exponent.expr), "^", (result, exponent))
        self.depth -= 1
        return result

    def _atom(self) -> Written:
        if not self.tokens:
            raise self._error("Something is missing at the end")
        token = self.tokens.pop()
        if token in CLOSER:
            inside = self._expression()
            if not self._take(CLOSER[token]):
                raise self._error(f"A closing {CLOSER[token]} is missing")
            is_grouping = token == "{" and not inside.parts  # as in LaTeX's 2^{n}
            return inside if is_grouping else Written(inside.expr, "brackets", (inside,))
        if token == "√":
            inside = self._atom()
            return Written(power(inside.expr, sympy.S.Half), "root", (inside,))
        if token == r"\frac":
            return _quotient(self._atom(), self._atom())
        if token[-1] in "0123456789":
            return Written(combine(mul, [1, _number(token)]), token)
        if token in "…∑":
            advice = "Add the sum up, or give it as the recurrence: S(n) = 1 + 2 + … + n"
            raise self._error(f"I cannot follow dots or Σ here. {advice}")
        if re.fullmatch(rf"\\?(?:{FUNCTIONS})", token):
            raise self._error(f"I do not know {token}, only + - * / ^ and sqrt")
        if token.isalpha():
            return self._word(token)
        raise self._error(f"I did not expect {quoted(token)} there. I know + - * / ^ and sqrt")

    def _word(self, word: str) -> Written:
        letters = (*(self.letter or ("kmn" if self.names_are_known else "n")), *self.meanings)
        if len(word) == 2 and word[0] in letters and word[1] in self.names:  # nT(n-1)
            self.tokens.append(word[1])
            return self._variable(word[0])
        is_variable = word not in self.names and (word in letters or self.tokens[-2:-1] == [word])
        if self._take("_") or (self._next() in ("(", "[") and not is_variable):
            return self._sequence_term(word)
        if len(word) > 1 or word in self.names:
            advice = "Write a term as T(n), and a constant by its value"
            raise self._error(f"I do not know what {quoted(word)} stands for. {advice}")
        return self._variable(word)

    def _variable(self, letter: str) -> Written:
        if letter in self.meanings:
            return Written(self.meanings[letter], letter)
        if self.letter not in (None, letter):
            raise self._error(f"It uses both {self.letter} and {letter}: keep to one letter")
        self.letter = letter
        return Written(n, letter)

    def _sequence_term(self, word: str) -> Written:
        if word not in self.names:
            if self.names_are_known:
                raise self._error(
                    f"Nothing says what {word}(…) is. Here the sequence is {self.names[0]}"
                )
            self.names.append(word)
        index = self._atom()
        term = self.sequence(word)(self._index(word, index.expr))
        return Written(term, "term", (Written(term, word), index.bare))

    def _index(self, word: str, index: Expr) -> Expr:
        shift = index - n if index.has(n) else index
        if not shift.is_Integer or abs(shift) > MOST_SHIFT:
            raise self._error(
                f"Inside {word}(…) I need a whole number, or the variable plus or minus a whole "
                f"number, of at most {MOST_SHIFT}. Or a recurrence may divide, as in T(n/2)"
            )
        return index


def _number(digits: str) -> Expr:
    if len(digits) > 3_900:
        raise TooBig("The limit for a number is 3,900 digits.")
    return sympy.Rational(*Fraction(digits).as_integer_ratio())


def _quotient(top: Written, bottom: Written) -> Written:
    value = combine(mul, [top.expr, power(bottom.expr, sympy.S.NegativeOne)])
    return Written(value, "/", (top, bottom))


def _always_whole(expr: Expr) -> bool:
    tries = None if terms_in(expr) else tries_needed(expr)
    return bool(tries) and all(value_at(expr, k).is_Integer for k in range(1, (tries or 0) + 30))


def read_formula(text: object) -> Expr:
    return read_written_formula(text).expr


def read_written_formula(text: object, reader: Reader | None = None) -> Written:
    """A formula in n, which may begin with 'T(n) =' and end with a range."""
    reader = reader or Reader()
    *left, right = split_range(normalise(text))[0].split("=")
    if re.match(r"\s*\\?(?:O|Θ|Ω|Theta|Omega) ?\(", right):
        raise HanoiError(f"{quoted(right.strip())} says how fast it grows. Give the exact count.")
    if left and (len(left) > 1 or not is_a_name(left[0], reader)):
        raise HanoiError(f"Write one formula, like 'T(n) = n^2 + 1', not {quoted(text)}.")
    unknowns = sorted(set(re.findall(r"(?<![^\W\d])[A-Z](?![^\W\dnk]|[(\[])", right)))
    if unknowns and re.search(r"(?<![a-z])[nk]\b", right):
        raise HanoiError(f"Find {' and '.join(unknowns)}, and put the numbers into your formula.")
    if "k" in right and "n" not in right:  # Then 2^k(k + 1) holds no sequence called k.
        reader.letter = reader.letter or "k"
    return in_n_alone(reader.read(right))


def in_n_alone(formula: Written) -> Written:
    if terms_in(formula.expr):
        raise HanoiError(
            f"A formula is in terms of n alone, but {quoted(formula.text)} refers to "
            "the terms of a sequence, as a recurrence does."
        )
    return formula


def is_a_name(text: str, reader: Reader) -> bool:
    if re.search("[<>]", text):
        return False
    return bool(re.fullmatch(r"\s*[^\W\d_]+\s*", text)) or reader.read(text).expr == T(n)


def split_range(text: str) -> tuple[str, int | None]:
    """Take out 'for n >= 2' or '(n > 1)', and give the first n that it allows."""
    words = r"(?:(?:for|if|when|whenever|where|all|every|each|any|whole|integers?|numbers?)\s+)*"
    bound = r"[a-z]\s*(>=?)\s*([0-9]{1,2})"
    found = (
        re.search(rf"[,;\s][,;\s]*\(?{words}{bound}\)?\s*$", text)
        or re.search(rf"^{words}{bound}\s*[,:]", text, re.IGNORECASE)
        or re.search(rf"[,;\s]+(?=for\s){words}[a-z]\s*$", text)
    )
    if not found:
        return text, None
    first = first_allowed(found[1], found[2]) if found.groups() else None
    return text[: found.start()] + text[found.end() :], first


def first_allowed(sign: str, bound: str) -> int:
    """Both "n > 1" and "1 < n" begin at 2."""
    return int(bound) if "=" in sign else int(bound) + 1
