"""Markov chains and decision processes."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from fractions import Fraction
from os import PathLike
from typing import Any, Literal, NamedTuple, TypeAlias

from oddsmith import _native, _rows
from oddsmith._results import Optimum, Table

Goal: TypeAlias = Literal["min", "max"]
Number: TypeAlias = Fraction | float | str


class StateClass(NamedTuple):
    """A largest set of states that can all reach one another."""

    states: list[Any]
    closed: bool
    """Whether no step leaves it."""
    period: int | None
    """The greatest common divisor of the lengths of its cycles, if it has any."""


def _numbers_or_names(names: list[str]) -> list[Any]:
    """The names from a file, as integers if that is what they all are."""
    is_numbered = all(name.isdecimal() and len(name) < 20 and str(int(name)) == name for name in names)
    return list(map(int, names)) if is_numbered else list(names)


class _Model:
    """Keeps the states, and translates them to and from the indices of the native model."""

    states: list[Any]
    """The states, in the order of every answer."""
    repairs: list[str]
    """Each change that was made to the numbers of a file."""

    def _adopt(self, built: _rows.Built) -> None:
        self._model, self.states, self._actions, self._endings = built
        self._index = {state: index for index, state in enumerate(self.states)}
        self._is_file, self.repairs = False, []

    def _open(self, path: str | PathLike[str], options: dict[str, Any]) -> bool:
        """Reads a file, and says whether it holds a decision process."""
        model = _native.Model.open(path, options)
        actions = [_numbers_or_names(names) for names in model.actions() or []]
        self._adopt((model, _numbers_or_names(model.names()), actions, ()))
        self._is_file, self.repairs = True, model.repairs()
        return bool(actions)

    def _is_state(self, value: Any) -> bool:
        try:
            return value in self._index
        except TypeError:
            return False

    def _select(self, state: Any) -> list[int]:
        if self._is_state(state):
            return [self._index[state]]
        if self._is_file:
            return self._model.select(str(state))
        raise ValueError(f"no state is called {state!r}; there are {', '.join(map(repr, self.states[:30]))}")

    def _one(self, state: Any) -> int:
        found = self._select(state)
        if len(found) != 1:
            raise ValueError(f"give one state, but {len(found)} have the label {state!r}")
        return found[0]

    def _target(self, target: Any) -> list[int] | None:
        if self._is_state(target):
            found = [self._index[target]]
        elif target is None:
            return None
        elif callable(target):
            found = [index for index, state in enumerate(self.states) if target(state)]
        elif _rows.is_list(target) or isinstance(target, set | frozenset):
            # Python would take True and False for the states 1 and 0.
            if any(type(item).__name__ in ("bool", "bool_") for item in target) and not any(
                isinstance(state, bool) for state in self.states
            ):
                raise TypeError("a target lists states, not a mask of True and False")
            found = [index for state in target for index in self._select(state)]
        else:
            found = self._select(target)
        if not self._endings:
            return found
        reached = set(found)
        return found + [len(self.states) + at for at, state in enumerate(self._endings) if state in reached]

    def _by_index(self, values: Any, name: str) -> tuple[list[int], list[Any]]:
        """Reads a dict by state, or a list with an item for every state."""
        if _rows.is_labelled(values):
            pairs = list(values.items())
            return [self._one(state) for state, _ in pairs], [value for _, value in pairs]
        if not _rows.is_list(values):
            raise TypeError(f"{name}: expected a dict by state or a list, not {type(values).__name__}")
        if len(values) != len(self.states):
            raise ValueError(
                f"{name}: give {len(self.states)} numbers, one for each state, not {len(values)}"
            )
        return list(range(len(self.states))), _rows.to_list(values)

    def _start(self, start: Any) -> tuple[list[int], list[Any]] | None:
        if not self._is_state(start):
            if start is None:
                return None
            if _rows.is_labelled(start) or (_rows.is_list(start) and not isinstance(start, tuple)):
                return self._by_index(start, "start")
        return [self._one(start)], [1]

    def _scope(self, start: Any) -> tuple[list[Any], tuple[list[int], list[Any]] | None]:
        """The states that an answer lists, and the start of its request."""
        if start is None:
            return self.states, None
        only = self._one(start)
        return [self.states[only]], ([only], [1])

    def _length(self, target: Any, start: Any, **request: Any) -> Table[int | str, Any]:
        answer = self._model.length({"target": self._target(target), "start": self._start(start), **request})
        *listed, later = answer["values"]
        rows: list[tuple[int | str, Any]] = [*enumerate(listed), ("later", later)]
        return Table(rows, ("steps", "probability"), answer["assumptions"])

    def _quantile(self, target: Any, start: Any, **request: Any) -> int | float:
        request.update(target=self._target(target), start=self._start(start))
        turns = self._model.quantile(request)["turns"]
        return math.inf if turns == math.inf else int(turns)

    def export(self, format: Literal["drn", "csv", "dot"]) -> str:
        """The transitions in Storm's format, as a matrix of fractions, or as a Graphviz graph."""
        return self._model.export({"format": format})

    def __repr__(self) -> str:
        return f"<{type(self).__name__} with {len(self.states)} states>"


def _table(states: list[Any], values: list[Any], title: str, answer: Any) -> Table[Any, Any]:
    return Table(zip(states, values, strict=True), ("state", title), answer["assumptions"])


def _is_path(source: Any) -> bool:
    return isinstance(source, str) or hasattr(source, "__fspath__")


def _refuse_unused(source: str, **options: Any) -> None:
    for name, value in options.items():
        if value is not None and value is not False:
            raise ValueError(f"`{name}` does not apply to {source}")


class Chain(_Model):
    """A finite Markov chain with exact probabilities.

    A probability is an int, a `Fraction`, a `Decimal`, text such as `"1/3"`, or a float, which means the
    simplest fraction that rounds to it. Every row must sum to 1.

    The questions share these arguments. A `target` is a state, a list or set of states, a function that
    tests a state, or a label of a file. `digits` gives proved `Bounds` in place of fractions, which is far
    faster for a large chain.

    Args:
        transitions: A matrix with a row for each state: lists, a NumPy array, a SciPy sparse matrix or a
            pandas frame. Or a dict `{state: {next_state: probability}}`, in which a state without a row is
            never left. Or the path of a file in any format that the command reads.
        states: Names for the rows of a matrix. The default is 0, 1, ..., or the labels of a frame.
        normalize: Divide each row by its sum, for counts or measured floats.
        repair: For a file, fix rows that were rounded or that hold counts. `repairs` then says how.
        transpose: For a file, take each column as the transitions out of a state.
        form: For a file, its form, such as `"matrix"` or `"edges"`. By default its content decides.

    >>> Chain({"dry": {"dry": 0.75, "wet": 0.25}, "wet": {"dry": 0.5, "wet": 0.5}}).steps("wet")
    {'dry': Fraction(4, 1), 'wet': Fraction(0, 1)}
    """

    def __init__(
        self,
        transitions: Any,
        states: Sequence[Hashable] | None = None,
        *,
        normalize: bool = False,
        repair: bool = False,
        transpose: bool = False,
        form: str | None = None,
    ) -> None:
        if _is_path(transitions):
            _refuse_unused("a file; try repair=True", normalize=normalize)
            _refuse_unused("a file", states=states)
            if self._open(transitions, {"repair": repair, "transpose": transpose, "form": form}):
                raise ValueError(f"{transitions} holds a decision process; open it with DecisionProcess")
            return
        if repair or transpose or form is not None:
            _refuse_unused("data in memory; try normalize=True", repair=repair)
            _refuse_unused("data in memory", transpose=transpose, form=form)
        self._adopt(_rows.chain(transitions, states, normalize))

    def classes(self) -> list[StateClass]:
        """The communicating classes, in the order of their first states."""
        return [
            StateClass([self.states[index] for index in members], closed, period)
            for members, closed, period in self._model.classes()
        ]

    def _by_class(self, answer: dict[str, Any]) -> dict[Any, Table[Any, Any]]:
        pairs = zip(answer["first_states"], answer["lists"], strict=True)
        return {self.states[first]: _table(self.states, row, "probability", answer) for first, row in pairs}

    def stationary(self, *, digits: int | None = None) -> Table[Any, Any]:
        """The stationary distribution. If there is more than one, this raises `ValueError`."""
        only, *others = self.stationary_by_class(digits=digits).values()
        if others:
            raise ValueError(
                f"the chain has {len(others) + 1} closed classes, each with its own stationary "
                "distribution; stationary_by_class() gives them all"
            )
        return only

    def stationary_by_class(self, *, digits: int | None = None) -> dict[Any, Table[Any, Any]]:
        """The stationary distribution of each closed class, under the first state of that class."""
        return self._by_class(self._model.stationary({"digits": digits}))

    def absorption(self, *, digits: int | None = None) -> dict[Any, Table[Any, Any]]:
        """For each closed class, under its first state, the probability of ending there from each state."""
        return self._by_class(self._model.absorption({"digits": digits}))

    def reach(
        self, target: Any, *, turns: int | None = None, start: Hashable = None, digits: int | None = None
    ) -> Table[Any, Any]:
        """The probability of reaching the target from each state, ever or within `turns` steps.

        With `start`, only that state is solved and listed.
        """
        listed, only = self._scope(start)
        request = {"target": self._target(target), "start": only, "turns": turns, "digits": digits}
        answer = self._model.reach(request)
        return _table(listed, answer["values"], "probability", answer)

    def _total(self, title: str, target: Any, start: Any, request: dict[str, Any]) -> Table[Any, Any]:
        listed, request["start"] = self._scope(start)
        request["target"] = self._target(target)
        answer = self._model.steps(request)
        return _table(listed, answer.get("variances") or answer["values"], title, answer)

    def _rewards(self, rewards: Any) -> list[Any] | str | None:
        """The reward of each state, or the name of one in the file."""
        if callable(rewards):
            return list(map(rewards, self.states))
        if rewards is None or isinstance(rewards, str):
            return rewards
        amounts = dict(zip(*self._by_index(rewards, "rewards"), strict=True))
        return [amounts.get(index, 0) for index in range(len(self.states))]

    def steps(self, target: Any, *, start: Hashable = None, digits: int | None = None) -> Table[Any, Any]:
        """The expected number of steps to the target from each state, or `math.inf` if it may be missed."""
        return self._total("steps", target, start, {"digits": digits})

    def reward(
        self,
        rewards: Any,
        target: Any = None,
        *,
        discount: Number | None = None,
        start: Hashable = None,
        digits: int | None = None,
    ) -> Table[Any, Any]:
        """The expected total reward from each state until the target.

        `rewards` is what a step from each state collects: a dict, a list, a function of the state, or the
        name of a reward in the file. `discount` multiplies the reward of step `t` by `discount ** t`, and
        the target may then be left out.
        """
        if rewards is None:
            raise TypeError("`rewards` is required")
        request = {"rewards": self._rewards(rewards), "discount": discount, "digits": digits}
        return self._total("reward", target, start, request)

    def variance(self, target: Any, rewards: Any = None, *, start: Hashable = None) -> Table[Any, Any]:
        """The variance of the number of steps, or of the total reward, until the target."""
        return self._total("variance", target, start, {"rewards": self._rewards(rewards), "variance": True})

    def after(self, turns: int, *, start: Any = None, digits: int | None = None) -> Table[Any, Any]:
        """The probability of each state after this many steps.

        `start` is a state, or probabilities as a dict or a list. The default is the state called or
        labelled `init`, or else the first.
        """
        answer = self._model.after({"turns": turns, "start": self._start(start), "digits": digits})
        return _table(self.states, answer["values"], "probability", answer)

    def visits(self, *, start: Any = None, digits: int | None = None) -> Table[Any, Any]:
        """The expected number of visits to each state, the start included. `start` is as for `after`."""
        answer = self._model.visits({"start": self._start(start), "digits": digits})
        return _table(self.states, answer["values"], "visits", answer)

    def length(
        self, target: Any, turns: int, *, start: Any = None, digits: int | None = None
    ) -> Table[int | str, Any]:
        """The probability of first reaching the target at each step, and under `"later"` the rest."""
        return self._length(target, start, turns=turns, digits=digits)

    def quantile(self, target: Any, probability: Number, *, start: Any = None) -> int | float:
        """The fewest steps that reach the target with this probability, or `math.inf`."""
        return self._quantile(target, start, probability=probability)


class DecisionProcess(_Model):
    """A finite Markov decision process. Every answer comes with a `policy` that achieves it.

    Numbers, targets and `digits` are as for `Chain`. `goal` is `"min"` or `"max"`.

    Args:
        transitions: One matrix for each action, as in pymdptoolbox. Or a dict
            `{state: {action: {next_state: probability}}}`. Or the `P` of a Gymnasium toy environment, which
            includes its rewards. Or the path of a file.
        rewards: With matrices, an array of the shape (states,), (states, actions) or (actions, states,
            states). With a dict, `{state: reward}` or `{state: {action: reward}}`. With a file, the name of
            one of its rewards.
        normalize: Divide each row by its sum, for counts or measured floats.
        repair: For a file, fix rows that were rounded or that hold counts.
        form: For a file, its form. By default its content decides.

    >>> process = DecisionProcess({"home": {"walk": {"work": 1}, "bus": {"work": 0.5, "home": 0.5}}})
    >>> process.steps("work", goal="min").policy
    {'home': 'walk'}
    """

    def __init__(
        self,
        transitions: Any,
        rewards: Any = None,
        *,
        normalize: bool = False,
        repair: bool = False,
        form: str | None = None,
    ) -> None:
        if _is_path(transitions):
            _refuse_unused("a file; try repair=True", normalize=normalize)
            if not (rewards is None or isinstance(rewards, str)):
                raise TypeError("with a file, `rewards` is the name of one of its rewards")
            if not self._open(transitions, {"repair": repair, "form": form}):
                raise ValueError(f"{transitions} holds a chain; open it with Chain")
            self._reward_name = rewards
            return
        _refuse_unused("data in memory; try normalize=True", repair=repair)
        _refuse_unused("data in memory", form=form)
        self._reward_name = None
        self._adopt(_rows.process(transitions, rewards, normalize))

    def _solve(self, question: Any, title: str, target: Any, start: Any, **request: Any) -> Optimum:
        listed, only = self._scope(start)
        answer = question({"target": self._target(target), "start": only, **request})
        actions = self._actions if only is None else [self._actions[state] for state in only[0]]

        def policy(choices: list[int]) -> dict[Any, Any]:
            rows = zip(listed, actions, choices, strict=False)
            return {state: own[at] for state, own, at in rows if own}

        # The endings of a Gymnasium model come last, and are left out.
        rows = zip(listed, answer["values"], strict=False)
        optimum = Optimum(rows, ("state", title), answer["assumptions"])
        optimum.policy = policy(answer.get("policy", []))
        if answer.get("plan") is not None:
            optimum.plan = dict(enumerate(map(policy, answer["plan"]), 1))
        return optimum

    def reach(
        self,
        target: Any,
        *,
        goal: Goal,
        turns: int | None = None,
        start: Hashable = None,
        digits: int | None = None,
    ) -> Optimum:
        """The optimal probability of reaching the target from each state, ever or within `turns` steps."""
        return self._solve(
            self._model.reach, "probability", target, start, goal=goal, turns=turns, digits=digits
        )

    def steps(self, target: Any, *, goal: Goal, start: Hashable = None, digits: int | None = None) -> Optimum:
        """The optimal expected number of steps to the target, or `math.inf` where it may be missed."""
        return self._solve(self._model.steps, "steps", target, start, goal=goal, digits=digits)

    def reward(
        self,
        target: Any = None,
        *,
        goal: Goal,
        discount: Number | None = None,
        start: Hashable = None,
        digits: int | None = None,
    ) -> Optimum:
        """The optimal expected total reward until the target.

        `discount` multiplies the reward of step `t` by `discount ** t`, and the target may then be left
        out. Rewards can be negative only with a discount below 1.
        """
        request = {"goal": goal, "discount": discount, "digits": digits, "rewards": self._reward_name or True}
        return self._solve(self._model.steps, "reward", target, start, **request)

    def length(
        self, target: Any, turns: int, *, goal: Goal, start: Any = None, digits: int | None = None
    ) -> Table[int | str, Any]:
        """As `Chain.length`, under the policy that `steps` finds."""
        return self._length(target, start, turns=turns, goal=goal, digits=digits)

    def quantile(self, target: Any, probability: Number, *, goal: Goal, start: Any = None) -> int | float:
        """As `Chain.quantile`, under the policy that `steps` finds."""
        return self._quantile(target, start, probability=probability, goal=goal)
