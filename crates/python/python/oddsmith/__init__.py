"""Exact odds and strong play for games of chance.

>>> import oddsmith
>>> oddsmith.roll("4d6dl1").probability(13)
Fraction(43, 324)
>>> oddsmith.Walk("talisman-outer", to="Chapel").within("Village", 3)
Fraction(91, 216)
>>> oddsmith.Chain([[0.9, 0.1], [0.5, 0.5]]).stationary()
{0: Fraction(5, 6), 1: Fraction(1, 6)}

`oddsmith.games` solves, searches and plays games that you write as a class. `oddsmith.gym` has
Gymnasium environments for 2048.
"""

import importlib
from typing import TYPE_CHECKING

from oddsmith import _native, games
from oddsmith._chains import Chain, DecisionProcess, StateClass
from oddsmith._coach import Advice, ArenaResult, Player, RatedMove, advise, arena
from oddsmith._dice import Comparison, Roll, compare, fold, roll
from oddsmith._native import Board, LimitError
from oddsmith._results import Bounds, Optimum, Table
from oddsmith._walks import Choice, Choices, Walk

if TYPE_CHECKING:
    from oddsmith import gym as gym
else:

    def __getattr__(name):
        # Gymnasium is optional, and slow to import.
        if name == "gym":
            return importlib.import_module("oddsmith.gym")
        raise AttributeError(f"module 'oddsmith' has no attribute {name!r}")


__version__: str = _native.VERSION

__all__ = [
    "Advice",
    "ArenaResult",
    "Board",
    "Bounds",
    "Chain",
    "Choice",
    "Choices",
    "Comparison",
    "DecisionProcess",
    "LimitError",
    "Optimum",
    "Player",
    "RatedMove",
    "Roll",
    "StateClass",
    "Table",
    "Walk",
    "advise",
    "arena",
    "compare",
    "fold",
    "games",
    "roll",
]
