"""Rolls of dice and draws of cards."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, SupportsFloat

from oddsmith import _native
from oddsmith._results import Table, Tabular


class Roll(Tabular, Mapping[int, Fraction]):
    """The odds of a roll, as a mapping from each possible total to its probability. `roll` makes one."""

    dice: str
    """The roll as it was written."""
    words: str
    """What is rolled, in English."""
    mean: Fraction
    """The expected total."""
    variance: Fraction
    """The variance of the total."""
    cut_off: Fraction | None
    """The probability of the explosions that were not followed to the end, or `None` if the odds are exact.

    No probability is off by more, and `mean` and `variance` are those of the other rolls.
    """

    def __init__(self, dice: str, /, **parameters: int) -> None:
        self._odds = _native.Odds({"dice": [dice], "parameters": parameters})
        self._parameters = parameters
        self.dice = dice
        self.words, (self.mean, self.variance, self.cut_off, self._yes) = self._odds.summary()

    @cached_property
    def _totals(self) -> list[int]:
        return self._odds.totals()

    @cached_property
    def _probabilities(self) -> dict[int, Fraction]:
        return dict(zip(self._totals, self._odds.column("exactly"), strict=True))

    def __getitem__(self, total: int) -> Fraction:
        return self._probabilities[total]

    def __iter__(self) -> Iterator[int]:
        return iter(self._totals)

    def __len__(self) -> int:
        return len(self._totals)

    def probability(self, event: int | Callable[[int], object] | None = None) -> Fraction:
        """The probability of one total, or of the totals for which a function is true.

        For a yes-or-no roll such as `"2d6 >= 8"`, leave `event` out to get the probability of yes.
        """
        if event is None and self._yes is not None:
            return self._odds.probability([1])
        if callable(event):
            return self._odds.probability(list(filter(event, self._totals)))
        if event is None or not isinstance(event, SupportsFloat):
            raise TypeError(f"expected a total or a function of the total, not {type(event).__name__}")
        place = bisect_left(self._totals, event)
        return self._odds.probability([total for total in self._totals[place : place + 1] if total == event])

    def at_least(self, total: float) -> Fraction:
        """The probability of this total or a higher one."""
        return self.probability(lambda other: other >= total)

    def at_most(self, total: float) -> Fraction:
        """The probability of this total or a lower one."""
        return self.probability(lambda other: other <= total)

    def _columns(self) -> dict[str, Sequence[Any]]:
        cumulative = {name: self._odds.column(name) for name in ("at_least", "at_most")}
        return {"total": self._totals, "probability": list(self._probabilities.values()), **cumulative}

    def _caption(self) -> str:
        return self.words if self.cut_off is None else f"{self.words}, to within {float(self.cut_off):.1e}"

    def __repr__(self) -> str:
        parameters = "".join(f", {name}={value}" for name, value in self._parameters.items())
        return f"roll({self.dice!r}{parameters})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _roll_again, (self.dice, self._parameters)


def _roll_again(dice: str, parameters: dict[str, int]) -> Roll:
    return Roll(dice, **parameters)


def roll(dice: str, /, **parameters: int) -> Roll:
    """The exact odds of a roll or a draw in the dice language. Keywords give its names their values.

    >>> roll("d6 + strength", strength=3).mean
    Fraction(13, 2)
    >>> roll("draw(5, {1:4, 0:48}) >= 1").probability()
    Fraction(18472, 54145)
    """
    return Roll(dice, **parameters)


class Comparison(NamedTuple):
    """The probabilities that the first of two rolls is higher, equal and lower."""

    higher: Fraction
    equal: Fraction
    lower: Fraction
    exact: bool
    """Whether neither roll has a cut-off. Rolls that were cut off count for none of the three."""


def compare(first: str, second: str, /, **parameters: int) -> Comparison:
    """Compares two independent rolls.

    >>> compare("2d6", "d12").higher
    Fraction(1, 2)
    """
    (higher, equal, lower), exact = _native.compare({"dice": [first, second], "parameters": parameters})
    return Comparison(higher, equal, lower, exact)


def fold(
    pool: str,
    step: Callable[[Any, int, int], Hashable],
    start: Hashable,
    finish: Callable[[Any], Hashable] | None = None,
) -> Table[Any, Fraction]:
    """The distribution of your own function of a pool of dice or a hand of cards.

    `step(state, face, count)` returns the next state. It is called for each face from the highest to the
    lowest, with the number of dice that show it, which may be 0. The result is the last state, or
    `finish(state)`. Rolls that reach equal states are counted together, so keep the state small.

    >>> fold("4d6", lambda pairs, face, count: pairs + count // 2, 0)[2]
    Fraction(2, 27)
    """
    results = _native.fold(pool, step, start, finish)
    try:
        order = sorted(results)
    except TypeError:
        order = list(results)
    return Table(((result, results[result]) for result in order), ("result", "probability"))
