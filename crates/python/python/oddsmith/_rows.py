"""Turns each kind of Python container into the rows that the native model is built from.

NumPy, SciPy and pandas are recognised by their attributes, so that none of them has to be installed.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, TypeAlias

#: The indices of the next states, and their probabilities.
Entries: TypeAlias = tuple[list[int], list[Any]]
#: An action's name, its entries, and its reward: `None`, a number, or a list with one for each entry.
Row: TypeAlias = tuple[str, list[int], list[Any], Any]


@dataclass
class Layout:
    """The states and actions of a model, and the rows of each state in turn."""

    states: list[Any]
    rows: Iterator[list[Row]]
    actions: Sequence[Sequence[Any]] = ()
    #: States that follow the listed ones. Each stands for "the episode ended in that listed state".
    endings: list[int] = field(default_factory=list)


def is_list(value: Any) -> bool:
    """Whether a value is a list, a tuple or an array, and not a single number."""
    return isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) > 0


def is_labelled(value: Any) -> bool:
    """Whether a value is a mapping or a pandas series."""
    return isinstance(value, Mapping) or (hasattr(value, "items") and getattr(value, "ndim", 0) == 1)


def to_list(values: Any) -> list[Any]:
    """The items of a list or array. Narrow floats stay narrow, since 0.1 is not the same when widened."""
    if hasattr(values, "to_numpy"):
        values = values.to_numpy()
    is_wide = hasattr(values, "tolist") and values.dtype.name != "float32"
    return values.tolist() if is_wide else list(values)


def _expect(is_fine: bool, expected: str, value: object) -> None:
    if not is_fine:
        raise TypeError(f"expected {expected}, not {type(value).__name__}")


def _check_square(shape: Sequence[int]) -> None:
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ValueError(f"a transition matrix is square, but this one has the shape {tuple(shape)}")


def _compressed(ends: Any, columns: Any, values: Any) -> list[Entries]:
    columns, values = columns.tolist(), to_list(values)
    return [(columns[start:end], values[start:end]) for start, end in pairwise(ends.tolist())]


def _matrix(matrix: Any) -> list[Entries]:
    """The rows of a square matrix without labels."""
    if hasattr(matrix, "tocsr"):
        _check_square(matrix.shape)
        matrix = matrix.tocsr()
        return _compressed(matrix.indptr, matrix.indices, matrix.data)
    if hasattr(matrix, "nonzero") and matrix.dtype.kind in "biuf":
        import numpy as np

        _check_square(matrix.shape)
        matrix = np.asarray(matrix)
        rows, columns = matrix.nonzero()
        return _compressed(rows.searchsorted(np.arange(len(matrix) + 1)), columns, matrix[rows, columns])
    rows = matrix.tolist() if hasattr(matrix, "tolist") else matrix
    _expect(is_list(rows), "a matrix, a dict of dicts or a path", matrix)
    entries = []
    for index, row in enumerate(rows):
        _expect(is_list(row), f"a list of probabilities as row {index}", row)
        if len(row) != len(rows):
            raise ValueError(f"row {index} has {len(row)} entries, but the matrix has {len(rows)} rows")
        values = to_list(row)
        columns = [column for column, value in enumerate(values) if value != 0]
        entries.append((columns, [values[column] for column in columns]))
    return entries


def _frame(frame: Any) -> tuple[list[Any], list[Entries]]:
    """The states and rows of a pandas frame, whose columns may be in any order."""
    states, columns = frame.index.tolist(), frame.columns.tolist()
    if not (frame.index.is_unique and frame.columns.is_unique):
        raise ValueError("two rows or two columns of the frame have the same label")
    if set(states) != set(columns):
        # `read_csv` makes numbers of the index, and text of the header.
        by_text = {str(column): column for column in columns}
        if len(by_text) != len(columns) or sorted(map(str, states)) != sorted(by_text):
            odd = sorted(map(repr, set(states) ^ set(columns)))[:10]
            raise ValueError(f"the rows and columns need the same labels, but only one has {', '.join(odd)}")
        return states, _matrix(frame[[by_text[str(state)] for state in states]].to_numpy())
    place = {column: index for index, column in enumerate(columns)}
    return states, _matrix(frame.to_numpy()[:, [place[state] for state in states]])


class _Numbering(dict[Any, int]):
    """Gives a new state the next index."""

    def __missing__(self, state: Hashable) -> int:
        self[state] = len(self)
        return self[state]

    def entries(self, outcomes: Any) -> Entries:
        _expect(is_labelled(outcomes), "a dict from the next states to their probabilities", outcomes)
        pairs = list(outcomes.items())
        return [self[state] for state, _ in pairs], [probability for _, probability in pairs]


def _padded(rows: list[list[Row]], states: int) -> Iterator[list[Row]]:
    """A state that has no rows of its own is never left."""
    return iter(rows + [[]] * (states - len(rows)))


def chain(transitions: Any) -> Layout:
    """Lays out anything that `Chain` accepts, apart from a file."""
    # A SciPy matrix in the format DOK is also a dict.
    if isinstance(transitions, Mapping) and not hasattr(transitions, "tocsr"):
        index = _Numbering((state, place) for place, state in enumerate(transitions))
        listed = map(index.entries, transitions.values())
        rows: list[list[Row]] = [[("", *entries, None)] if entries[0] else [] for entries in listed]
        return Layout(list(index), _padded(rows, len(index)))
    if hasattr(transitions, "columns"):
        states, matrix = _frame(transitions)
    else:
        matrix = _matrix(transitions)
        states = list(range(len(matrix)))
    return Layout(states, ([("", *entries, None)] for entries in matrix))


def process(transitions: Any, rewards: Any) -> Layout:
    """Lays out anything that `DecisionProcess` accepts, apart from a file."""
    if isinstance(transitions, Mapping):
        return _nested(transitions, rewards)
    _expect(is_list(transitions), "one matrix for each action, a dict or a path", transitions)
    matrices = [_matrix(matrix) for matrix in transitions]
    sizes = set(map(len, matrices))
    if len(sizes) != 1:
        raise ValueError("give one matrix for each action, all of the same size")
    states, actions = range(sizes.pop()), range(len(matrices))
    amounts = _amounts(rewards, matrices)
    rows = ([(str(a), *matrices[a][state], amounts[a][state]) for a in actions] for state in states)
    return Layout(list(states), rows, [actions] * len(states))


def _amounts(rewards: Any, matrices: list[list[Entries]]) -> list[list[Any]]:
    """The reward of each action in each state, from an array of any shape that pymdptoolbox takes."""
    actions, states = len(matrices), len(matrices[0])
    if rewards is None:
        return [[None] * states] * actions
    rewards = rewards.toarray() if hasattr(rewards, "toarray") else rewards
    rewards = rewards.to_numpy() if hasattr(rewards, "to_numpy") else rewards
    _expect(is_list(rewards), "an array of rewards", rewards)
    shape: list[int] = []
    inner = rewards
    while is_list(inner) and not hasattr(inner, "tocsr") and len(inner) and len(shape) <= 3:
        shape.append(len(inner))
        inner = inner[0]
    shape += inner.shape if hasattr(inner, "tocsr") else []
    if shape == [states]:
        return [to_list(rewards)] * actions
    if shape == [states, actions] and all(is_list(row) and len(row) == actions for row in rewards):
        return [list(column) for column in zip(*map(to_list, rewards), strict=True)]
    if shape == [actions, states, states]:
        return [list(_at(_matrix(given), rows)) for given, rows in zip(rewards, matrices, strict=True)]
    expected = f"({states},), ({states}, {actions}) or ({actions}, {states}, {states})"
    raise ValueError(f"the rewards need the shape {expected}, in every row")


def _at(rewards: list[Entries], transitions: list[Entries]) -> Iterable[list[Any]]:
    for given, (columns, _) in zip(rewards, transitions, strict=True):
        amounts = dict(zip(*given, strict=True))
        yield [amounts.get(column, 0) for column in columns]


def _nested(transitions: Mapping[Any, Any], rewards: Any) -> Layout:
    """Reads `{state: {action: outcomes}}`, where the outcomes are a dict, or a list of Gymnasium's."""
    index = _Numbering((state, place) for place, state in enumerate(transitions))
    amounts = _by_action(transitions, rewards)
    rows: list[list[Row]] = []
    ends: list[tuple[list[int], int]] = []
    for state, actions in transitions.items():
        _expect(isinstance(actions, Mapping), f"a dict of the actions of state {state!r}", actions)
        rows.append([])
        for action, outcomes in actions.items():
            if not isinstance(outcomes, list | tuple):
                amount = None if rewards is None else amounts.get((state, action), 0)
                rows[-1].append((str(action), *index.entries(outcomes), amount))
                continue
            if rewards is not None or not all(is_list(each) and len(each) == 4 for each in outcomes):
                raise ValueError(
                    f"state {state!r}, action {action!r}: a list of outcomes holds "
                    "(probability, next state, reward, terminated), and takes no other rewards"
                )
            targets = [index[outcome[1]] for outcome in outcomes]
            ends += [(targets, place) for place, outcome in enumerate(outcomes) if outcome[3]]
            probabilities, paid = [each[0] for each in outcomes], [each[2] for each in outcomes]
            rows[-1].append((str(action), targets, probabilities, paid))
    # An episode can end in a state that other episodes pass through, so each ending gets its own state.
    endings = _Numbering()
    for targets, place in ends:
        targets[place] = len(index) + endings[targets[place]]
    labels = [list(transitions.get(state, ())) for state in index]
    return Layout(list(index), _padded(rows, len(index) + len(endings)), labels, list(endings))


def _by_action(transitions: Mapping[Any, Any], rewards: Any) -> dict[tuple[Any, Any], Any]:
    """Reads `{state: reward}` or `{state: {action: reward}}`."""
    if rewards is None:
        return {}
    _expect(is_labelled(rewards), "a dict of rewards by state", rewards)
    amounts = {}
    for state, given in rewards.items():
        if not transitions.get(state):
            raise ValueError(f"there is a reward for {state!r}, which is not a state with actions")
        each = given if is_labelled(given) else dict.fromkeys(transitions[state], given)
        for action, amount in each.items():
            if action not in transitions[state]:
                raise ValueError(f"there is a reward for {action!r}, which is not an action of {state!r}")
            _expect(not is_list(amount), "a number as a reward", amount)
            amounts[state, action] = amount
    return amounts
