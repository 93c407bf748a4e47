"""Dice walks on boards."""

from __future__ import annotations

import math
import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from os import PathLike
from typing import Any, TypeAlias

from oddsmith import _native
from oddsmith._results import Table, Tabular, describe

Cell: TypeAlias = int | str


@dataclass(frozen=True)
class Choice:
    """One thing that the player can do. The fields that do not apply to its action are `None`."""

    action: str
    """Its kind in one word, such as `"clockwise"` or `"reroll"`."""
    words: str
    """The choice in words, such as `"go 4 anticlockwise to 20 Ruins"`."""
    value: Fraction | float
    """The expected number of turns, or the probability of landing in time."""
    steps: int | None
    """The length of a move."""
    landing: int | None
    """The cell to which it leads."""
    die: int | None
    """The position of the die to roll again."""


@dataclass(frozen=True)
class Choices(Tabular):
    """The answer of `Walk.advise`."""

    choices: list[Choice]
    """Every choice, the best first."""
    measure: str
    """What the values are: `"expected_turns"` or `"within"`."""
    assumptions: dict[str, Any]
    """The rules under which the advice holds."""

    @property
    def best(self) -> Choice:
        """The best choice."""
        return self.choices[0]

    def _columns(self) -> dict[str, Sequence[Any]]:
        return {
            "choice": [choice.words for choice in self.choices],
            self.measure: [choice.value for choice in self.choices],
        }

    def _caption(self) -> str:
        return describe(self.assumptions)


class Walk:
    """A player who rolls dice and moves on a board until landing on a target.

    A cell is given by its name, or by its number from 0. Every question starts on cell 0 by default.

    Args:
        board: The name of a preset, the size of a plain ring, or the path of a board file.
        to: One or more targets. The default is the finish of a track.
        dice: The dice of a move. The default is the board's dice, or a d6.
        policy: How the player chooses, such as `"nearest"`. The default is the board's policy, or best play.
        rerolls: Tokens for the whole game, each of which rolls one die again.
        again: Whether only landings after the start count.
        parameters: New values for the board's parameters, such as `{"strength": 5}`.

    >>> Walk(24, to=4).within(0, 3)
    Fraction(91, 216)
    """

    def __init__(
        self,
        board: str | int | PathLike[str],
        to: Cell | Sequence[Cell] | set[Cell] | None = None,
        *,
        dice: str | None = None,
        policy: str | None = None,
        rerolls: int = 0,
        again: bool = False,
        parameters: Mapping[str, int] | None = None,
    ) -> None:
        rules = {"to": to, "dice": dice, "policy": policy, "rerolls": rerolls, "again": again}
        self._rules = {**rules, "parameters": dict(parameters or {})}
        self._board = board
        self._walk = _native.Walk({"board": board, **self._rules})

    @staticmethod
    def presets() -> list[str]:
        """The names of the built-in boards."""
        return _native.Walk.presets()

    @property
    def cells(self) -> list[str | None]:
        """The name of each cell in order, or `None` where it has none."""
        return [cell["name"] for cell in self._walk.picture()["cells"]]

    def within(self, start: Cell, turns: int) -> Fraction:
        """The probability of having landed on a target after at most this many turns."""
        return self._walk.within({"start": start, "turns": turns})

    def expected_turns(self, start: Cell | None = None) -> Fraction | float:
        """The expected number of turns to land, or `math.inf` if the player may never do so."""
        return self._walk.expected_turns({"start": start})

    def variance(self, start: Cell | None = None) -> Fraction | float:
        """The variance of the number of turns to land."""
        variance: Fraction | float = self._walk.odds({"start": start, "turns": 0})["variance"]
        return variance

    def odds(self, start: Cell | None = None, turns: int | None = None) -> Table[int, Fraction]:
        """The probability of having landed by each turn, from 0 to `turns`, which is 5 by default."""
        answer = self._walk.odds({"start": start, "turns": turns})
        return Table(enumerate(answer["values"]), ("turn", "probability"), answer["assumptions"])

    def length(self, start: Cell | None = None, turns: int | None = None) -> Table[int | str, Fraction]:
        """The probability that the game lasts each number of turns, and under `"later"` the rest.

        By default the table covers 99% of games, up to 150 turns.
        """
        answer = self._walk.length({"start": start, "turns": turns})
        rows: list[tuple[int | str, Any]] = [*enumerate(answer["values"]), ("later", answer["later"])]
        return Table(rows, ("turns", "probability"), answer["assumptions"])

    def quantile(self, start: Cell, probability: Fraction | float | str) -> int | float:
        """The fewest turns after which the game is over with this probability, or `math.inf`."""
        turns = self._walk.quantile({"start": start, "probability": probability})
        return math.inf if turns is None else turns

    def race(
        self,
        start: Cell | Sequence[Cell] | None = None,
        players: int | None = None,
        *,
        digits: int | None = None,
    ) -> Table[int, Any]:
        """Each player's probability of landing first, in the order of play from 0.

        `start` is one cell for all, or one for each. `digits` gives `Bounds` in place of fractions.
        """
        wins, assumptions = self._walk.race({"start": start, "players": players, "digits": digits})
        return Table(enumerate(wins), ("player", "probability"), assumptions)

    def shares(self, start: Cell | None = None) -> Table[int, Fraction]:
        """For each cell, the long-run share of the rolls that end there, under a fixed policy."""
        shares, assumptions = self._walk.shares({"start": start})
        return Table(enumerate(shares), ("cell", "share"), assumptions)

    def advise(
        self,
        start: Cell,
        roll: int | Sequence[int] | None = None,
        *,
        turns: int | None = None,
        offer: Cell | None = None,
        trial: int | None = None,
        against: int | None = None,
        held: bool = False,
        doubles: int = 0,
    ) -> Choices:
        """The value of each choice that a player on `start` has now.

        Args:
            roll: The total that was rolled, or the face of each die.
            turns: Play to land within this many turns. The default is the fewest turns on average.
            offer: A cell that is part of the offer that the player holds.
            trial: The passes that the player still needs in a failed trial.
            against: The total that the trial is against, if it was rolled once.
            held: Whether the cell holds the player until a roll is high enough.
            doubles: The doubles in a row earlier in this turn.
        """
        faces = [roll] if isinstance(roll, numbers.Real) else roll
        moment = {"offer": offer, "trial": trial, "against": against, "held": held, "doubles": doubles}
        answer = self._walk.advise({"start": start, "roll": faces, "turns": turns, **moment})
        choices = [Choice(*map(fields.get, Choice.__dataclass_fields__)) for fields in answer["choices"]]
        return Choices(choices, answer["measure"], answer["assumptions"])

    def __repr__(self) -> str:
        given = (item for item in self._rules.items() if item[1] is not None and (item[0] == "to" or item[1]))
        return f"Walk({self._board!r}{''.join(f', {name}={value!r}' for name, value in given)})"
