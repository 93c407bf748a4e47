"""The types that answers share, and how they are shown."""

from __future__ import annotations

import html
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import numpy.typing as npt
    import pandas as pd

K = TypeVar("K")
V = TypeVar("V")

#: A longer table shows only its first and last rows.
_SHOWN_ROWS = 60
#: A longer fraction is shown only as a decimal.
_SHOWN_BITS = 64


@dataclass(frozen=True)
class Bounds:
    """Two numbers that are proved to enclose an answer.

    `value in bounds` tests a number, `float(bounds)` is the middle, and `lower, upper = bounds` unpacks.
    """

    lower: Fraction | float
    upper: Fraction | float

    def __contains__(self, value: Fraction | float) -> bool:
        return self.lower <= value <= self.upper

    def __iter__(self) -> Iterator[Fraction | float]:
        return iter((self.lower, self.upper))

    def __float__(self) -> float:
        return float((self.lower + self.upper) / 2)

    def __str__(self) -> str:
        return f"[{_decimal(self.lower, 15, ROUND_FLOOR)}, {_decimal(self.upper, 15, ROUND_CEILING)}]"


def _decimal(value: Fraction | float, digits: int, rounding: str = ROUND_HALF_EVEN) -> str:
    """Rounds without a float, which would turn a tiny probability into 0."""
    if isinstance(value, float):
        return f"{value:.{digits}g}"
    return f"{Context(digits, rounding).divide(value.numerator, value.denominator):g}"


def _text(value: object) -> str:
    if isinstance(value, Fraction):
        if max(value.numerator.bit_length(), value.denominator.bit_length()) > _SHOWN_BITS:
            return f"≈ {_decimal(value, 6)}"
        return str(value) if value.denominator == 1 else f"{value} ≈ {_decimal(value, 6)}"
    if isinstance(value, float):
        return f"{value:.6g}"
    return "" if value is None else str(value)


class Tabular:
    """Shows a result as a table in Jupyter and IPython, and converts it to pandas."""

    def _columns(self) -> Mapping[str, Sequence[Any]]:
        """The columns by title. The first is the index."""
        raise NotImplementedError

    def _caption(self) -> str:
        return ""

    def _cells(self) -> list[list[str]]:
        columns = self._columns()
        count, half = len(next(iter(columns.values()))), _SHOWN_ROWS // 2
        shown = range(count) if count <= _SHOWN_ROWS else [*range(half), None, *range(count - half, count)]
        rows = (["…" if row is None else _text(column[row]) for column in columns.values()] for row in shown)
        return [list(columns), *rows]

    def _repr_html_(self) -> str:
        def line(tag: str, cells: Iterable[str]) -> str:
            return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        titles, *rows = self._cells()
        caption = f"<caption>{html.escape(self._caption())}</caption>" if self._caption() else ""
        body = "".join(line("td", row) for row in rows)
        return f"<table>{caption}<thead>{line('th', titles)}</thead><tbody>{body}</tbody></table>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        rows = self._cells()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        printer.text("\n".join(filter(None, [self._caption(), *lines])))

    def _frame(self, exact: bool) -> pd.DataFrame:
        import pandas as pd

        def convert(value: Any) -> Any:
            return float(value) if not exact and isinstance(value, Fraction | Bounds) else value

        (title, keys), *columns = self._columns().items()
        index = pd.Index(list(keys), name=title, tupleize_cols=False)
        return pd.DataFrame({name: [convert(value) for value in column] for name, column in columns}, index)

    def to_pandas(self, *, exact: bool = False) -> Any:
        """A `Series` if the table has one column of values, and otherwise a `DataFrame`.

        The numbers are floats, unless `exact` keeps them as `Fraction` or `Bounds`.
        """
        frame = self._frame(exact)
        return frame.iloc[:, 0] if frame.shape[1] == 1 else frame


def describe(assumptions: Mapping[str, Any]) -> str:
    """The assumptions that are in force, on one line."""
    stated = (item for item in assumptions.items() if item[1] not in (None, False, [], {}))
    return ", ".join(f"{name}: {value}" for name, value in stated)


class Table(Tabular, dict[K, V]):
    """A `dict` of answers that also shows as a table, and converts to pandas and NumPy.

    `assumptions` holds what the answer depends on, such as the start or the policy.
    """

    def __init__(
        self,
        items: Iterable[tuple[K, V]] = (),
        titles: tuple[str, str] = ("key", "value"),
        assumptions: Mapping[str, Any] | None = None,
    ) -> None:
        self.update(items)
        self._titles = titles
        self.assumptions = dict(assumptions or {})

    def _columns(self) -> dict[str, Sequence[Any]]:
        return {self._titles[0]: list(self), self._titles[1]: list(self.values())}

    def _caption(self) -> str:
        return describe(self.assumptions)

    def to_numpy(self) -> npt.NDArray[Any]:
        """The values in order, as floats."""
        import numpy as np

        return np.array(list(self.values()), dtype=object).astype(float)


class Optimum(Table[Any, Any]):
    """The optimal value of each state of a decision process, with the actions that achieve it."""

    policy: dict[Any, Any]
    """The action to take in each state that has actions. With `turns`, all the turns are in hand."""

    plan: dict[int, dict[Any, Any]] | None = None
    """With `turns`, the policy for each number of turns left, up to a million entries in all."""

    def _columns(self) -> dict[str, Sequence[Any]]:
        return {**super()._columns(), "action": [self.policy.get(state) for state in self]}
