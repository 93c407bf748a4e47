"""Builds the native model from each kind of Python container.

NumPy, SciPy and pandas are recognised by their attributes, so that none of them has to be installed.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from oddsmith import _native

#: A square matrix as the native module reads it: lists, an array, or the three arrays of compressed rows.
Matrix: TypeAlias = Any

_SEQUENCES = list, tuple, range


#: A native model, its states, the actions of each state, and its endings. Those are further states, and
#: each stands for "the episode ended in that listed state".
Built: TypeAlias = tuple[_native.Model, list[Any], Sequence[Sequence[Any]], Sequence[int]]


def is_list(value: Any) -> bool:
    """Whether a value is a list, a tuple or an array, and not a single number."""
    return isinstance(value, _SEQUENCES) or getattr(value, "ndim", 0) > 0


def is_labelled(value: Any) -> bool:
    """Whether a value is a mapping or a pandas series."""
    return isinstance(value, Mapping) or (hasattr(value, "items") and getattr(value, "ndim", 0) == 1)


def to_list(values: Any) -> list[Any]:
    """The items of a list or array. Narrow floats stay narrow, since 0.1 is not the same when widened."""
    if type(values) is list:
        return values.copy()
    if hasattr(values, "to_numpy"):
        values = values.to_numpy()
    is_wide = hasattr(values, "tolist") and values.dtype.char != "f"
    return values.tolist() if is_wide else list(values)


def _expect(is_fine: bool, expected: str, value: object) -> None:
    if not is_fine:
        raise TypeError(f"expected {expected}, not {type(value).__name__}")


def _fits_floats(array: Any) -> bool:
    """Whether an array holds floats, or whole numbers that floats hold exactly."""
    if array.dtype.kind in "iu" and array.size:
        return max(int(array.max()), -int(array.min())) <= 2**53
    return array.dtype.char in "?efd"


def _contiguous(array: Any, dtype: str) -> Any:
    import numpy as np

    array = np.ascontiguousarray(array, dtype)
    return array if array.flags.aligned else array.copy()


def _floats(array: Any) -> Any:
    return _contiguous(array, "f4" if array.dtype.char == "f" else "f8")


def _size(matrix: Any) -> int:
    """The number of rows of a matrix that should be square."""
    if isinstance(matrix, _SEQUENCES):
        return len(matrix)
    _expect(hasattr(matrix, "shape"), "a matrix, a dict of dicts or a path", matrix)
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"a transition matrix is square, but this one has the shape {tuple(matrix.shape)}")
    return int(matrix.shape[0])


def _lists(rows: Sequence[Any]) -> list[list[Any]]:
    """A square matrix as a list of lists."""
    lists: list[list[Any]] = []
    for row in rows:
        if type(row) is not list:
            _expect(is_list(row), f"a list of numbers as row {len(lists)}", row)
            row = to_list(row)
        if len(row) != len(rows):
            raise ValueError(f"row {len(lists)} has {len(row)} entries, but the matrix has {len(rows)} rows")
        lists.append(row)
    return lists


def _matrix(matrix: Any) -> Matrix:
    """A square matrix without labels."""
    if isinstance(matrix, _SEQUENCES):
        return _lists(matrix)
    if hasattr(matrix, "tocsr"):
        matrix = matrix.tocsr()
        if not matrix.has_canonical_format:
            matrix = matrix.copy()
            matrix.sum_duplicates()
        if _fits_floats(matrix.data):
            return _contiguous(matrix.indptr, "u4"), _contiguous(matrix.indices, "u4"), _floats(matrix.data)
        matrix = matrix.toarray()
    matrix = matrix.to_numpy() if hasattr(matrix, "to_numpy") else matrix
    if hasattr(matrix, "flags") and _fits_floats(matrix):
        return _floats(matrix)
    return _lists(matrix.tolist() if hasattr(matrix, "tolist") else matrix)


def _frame(frame: Any) -> tuple[list[Any], Any]:
    """The states and the matrix of a pandas frame, whose columns may be in any order."""
    states, columns = frame.index.tolist(), frame.columns.tolist()
    if not (frame.index.is_unique and frame.columns.is_unique):
        raise ValueError("two rows or two columns of the frame have the same label")
    if set(states) != set(columns):
        # `read_csv` makes numbers of the index, and text of the header.
        by_text = {str(column): column for column in columns}
        if len(by_text) != len(columns) or sorted(map(str, states)) != sorted(by_text):
            odd = sorted(map(repr, set(states) ^ set(columns)))[:10]
            raise ValueError(f"the rows and columns need the same labels, but only one has {', '.join(odd)}")
        return states, frame[[by_text[str(state)] for state in states]].to_numpy()
    place = {column: index for index, column in enumerate(columns)}
    return states, frame.to_numpy()[:, [place[state] for state in states]]


def _renamed(states: list[Any], names: Any) -> list[Any]:
    if len(names) != len(states):
        raise ValueError(f"there are {len(states)} states, but {len(names)} names")
    if states != list(range(len(names))):
        raise ValueError("`states` names the rows of a matrix, but these have labels already")
    if len(set(names)) != len(names):
        raise ValueError("two states have the same name")
    return to_list(names)


def chain(transitions: Any, names: Any, normalize: bool) -> Built:
    """Builds from anything that `Chain` accepts, apart from a file."""
    # A SciPy matrix in the format DOK is also a dict.
    if not (isinstance(transitions, _SEQUENCES) or hasattr(transitions, "shape")):
        _expect(isinstance(transitions, Mapping), "a matrix, a dict of dicts or a path", transitions)
        if names is not None:
            raise ValueError("`states` names the rows of a matrix, but a dict has labels already")
        model, states, _ = _native.Model.from_dicts(transitions, None, False, normalize)
        return model, states, (), ()
    has_labels = hasattr(transitions, "columns")
    states, matrix = _frame(transitions) if has_labels else ([*range(_size(transitions))], transitions)
    states = states if names is None else _renamed(states, names)
    labels = list(map(str, states)) if has_labels or names is not None else None
    arrays = [(_matrix(matrix), None, None)]
    return _native.Model.from_matrices(len(states), labels, arrays, False, normalize), states, (), ()


def process(transitions: Any, rewards: Any, normalize: bool) -> Built:
    """Builds from anything that `DecisionProcess` accepts, apart from a file."""
    if isinstance(transitions, Mapping):
        amounts = None if rewards is None else _by_action(transitions, rewards)
        model, states, endings = _native.Model.from_dicts(transitions, amounts, True, normalize)
        return model, states, [list(transitions.get(state, {}).keys()) for state in states], endings
    _expect(is_list(transitions), "one matrix for each action, a dict or a path", transitions)
    sizes = set(map(_size, transitions))
    if len(sizes) != 1:
        raise ValueError("give one matrix for each action, all of the same size")
    states, actions = list(range(sizes.pop())), range(len(transitions))
    # Matrices that need converting are converted one at a time.
    pairs = zip(map(_matrix, transitions), _amounts(rewards, len(actions), len(states)), strict=True)
    arrays = ((matrix, *amounts) for matrix, amounts in pairs)
    model = _native.Model.from_matrices(len(states), None, arrays, True, normalize)
    return model, states, [actions] * len(states), ()


def _amounts(rewards: Any, actions: int, states: int) -> Iterable[tuple[list[Any] | None, Matrix | None]]:
    """Each action's rewards by state or by transition, from an array of any shape that pymdptoolbox takes."""
    if rewards is None:
        return [(None, None)] * actions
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
        return [(to_list(rewards), None)] * actions
    if shape == [states, actions] and getattr(rewards, "ndim", 0) == 2:
        return [(to_list(column), None) for column in rewards.T]
    if shape == [states, actions] and all(is_list(row) and len(row) == actions for row in rewards):
        return [(list(column), None) for column in zip(*map(to_list, rewards), strict=True)]
    if shape == [actions, states, states] and all(_size(matrix) == states for matrix in rewards):
        return ((None, _matrix(matrix)) for matrix in rewards)
    expected = f"({states},), ({states}, {actions}) or ({actions}, {states}, {states})"
    raise ValueError(f"the rewards need the shape {expected}, in every row")


def _by_action(transitions: Mapping[Any, Any], rewards: Any) -> dict[tuple[Any, Any], Any]:
    """Reads `{state: reward}` or `{state: {action: reward}}`."""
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
