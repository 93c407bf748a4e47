import itertools
import pickle
from fractions import Fraction

import pytest

from oddsmith import LimitError, games
from oddsmith.games import CHANCE, AlphaBeta, Mcts, Minimax, Over


class Nim(games.Game):
    """Take one or two sticks. Whoever takes the last one wins."""

    def turn(self, state):
        sticks, mover = state
        return mover if sticks else Over(1 if mover else -1)

    def actions(self, state):
        return range(1, min(state[0], 2) + 1)

    def play(self, state, action):
        return state[0] - action, (state[1] + 1) % self.players


class NimForThree(Nim):
    players = 3

    def turn(self, state):
        sticks, mover = state
        return mover if sticks else Over([int(seat == (mover - 1) % 3) for seat in range(3)])


class Bet(games.Game):
    """Keep 1, or toss a biased coin for 7/2 at a fee of 1. A toss that lands on its edge is repeated."""

    def turn(self, state):
        return {"start": games.MAX, "toss": CHANCE, "keep": Over(1), "won": Over(3.5), "lost": Over(0)}[state]

    def actions(self, state):
        return ["keep", "toss"]

    def events(self, state):
        return [("won", 0.6), ("lost", Fraction(3, 10)), ("toss", 1 - 0.9)]

    def play(self, state, action):
        return action

    def reward(self, state, action):
        return -((state, action) == ("start", "toss"))


def test_solving_and_searching_find_the_known_strategy():
    for sticks in range(1, 9):
        value, start = (1 if sticks % 3 else -1), (sticks, 0)
        solution, found = games.solve(Nim(), start), AlphaBeta(lambda _: 0, depth=9).search(Nim(), start)
        assert solution.value == found.value == value
        assert found.exact
        if value == 1:
            assert solution.policy[start] == found.best == Mcts(500).search(Nim(), start).best == sticks % 3


def test_chance_rewards_and_fractional_payoffs():
    solution = games.solve(Bet(), "start")
    assert (solution.value, solution.action("start")) == (Fraction(4, 3), "toss")
    assert Fraction(4, 3) in games.solve(Bet(), "start", digits=9).value
    assert games.solve(Bet(), "start", chance="min").action("start") == "keep"
    assert solution.to_pandas().loc["start", "action"] == "toss"


def test_minimax_finds_the_values_of_alpha_beta_with_more_work():
    plain, pruned = (
        kind(lambda state: state[0] % 5, depth=8).search(Nim(), (30, 0)) for kind in (Minimax, AlphaBeta)
    )
    assert (plain.value, plain.best) == (pruned.value, pruned.best)
    assert plain.nodes > pruned.nodes


class Paths(games.Game):
    """The players take turns to append a bit, so no state comes up on two lines. It logs what it is asked."""

    def __init__(self):
        self.listed, self.played = [], []

    def turn(self, path):
        return len(path) % 2 if len(path) < 14 else Over(0)

    def actions(self, path):
        self.listed.append(path)
        return [0, 1]

    def play(self, path, bit):
        self.played.append((path, bit))
        return (*path, bit)


def scatter(path):
    return hash(path) % 1000


def test_a_match_lists_the_actions_once_for_each_move():
    game = Paths()
    games.match(game, (), [lambda _: 0], 1, win=0)
    assert game.listed == [(0,) * length for length in range(14)]


def test_a_search_plays_each_action_once_while_it_deepens():
    game = Paths()
    AlphaBeta(scatter, depth=6).search(game, ())
    assert len(game.played) == len(set(game.played)) > 20
    assert len(game.listed) == len(set(game.listed))


def test_a_search_of_more_states_than_it_remembers_agrees_with_plain_recursion():
    def value(path):
        if len(path) == 13:
            return scatter(path)
        return (min if len(path) % 2 else max)(value((*path, bit)) for bit in (0, 1))

    for search in [AlphaBeta, Minimax]:
        assert search(scatter, depth=13).search(Paths(), ()).value == value(())


@pytest.mark.parametrize("digits", [None, 9])
def test_a_solution_can_be_saved(digits):
    solution = games.solve(Bet(), "start", digits=digits)
    loaded = pickle.loads(pickle.dumps(solution))
    assert (loaded.value, loaded.value_of("won"), loaded.policy) == (
        solution.value,
        solution.value_of("won"),
        {"start": "toss"},
    )
    assert games.match(Bet(), "start", [loaded], 9, win=1) == games.match(
        Bet(), "start", [solution], 9, win=1
    )


def test_matches_are_seeded():
    def play(seed):
        return games.match(Nim(), (7, 0), [games.solve(Nim(), (7, 0)), "random"], 100, win=0, seed=seed)

    perfect, chance = play(1)
    assert (perfect.wins + chance.wins, perfect.wins) == (200, chance.losses)
    assert perfect.win_ci95[0] > 0.75
    assert play(1) == play(1) != play(2)
    assert play(1).to_pandas()["wins"].tolist() == [perfect.wins, chance.wins]


def test_three_players():
    standings = games.match(NimForThree(), (8, 0), [Mcts(100), "random", lambda _: 1], 30, win="highest")
    assert sum(each.wins for each in standings) == 90
    assert standings[0].wins > max(standings[1].wins, standings[2].wins)
    with pytest.raises(ValueError, match="one or two players"):
        games.solve(NimForThree(), (8, 0))
    with pytest.raises(ValueError, match="Mcts"):
        AlphaBeta(lambda _: 0, depth=2).search(NimForThree(), (8, 0))


USES = [
    lambda game: games.solve(game, "start"),
    lambda game: AlphaBeta(lambda _: 0, depth=3).search_each(game, "start"),
    lambda game: Mcts(10**12).search(game, "start"),
    lambda game: games.match(game, "start", ["random"], 10**12, win=1),
    lambda game: games.match(game, "start", [Mcts(10**12)], 1, win=1),
]


def with_method(name, method):
    return type("Changed", (Bet,), {name: method})()


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("name", ["turn", "actions", "events", "play", "reward"])
def test_an_exception_in_the_rules_reaches_the_caller(use, name):
    calls, raised = itertools.count(), ZeroDivisionError("mine")

    def failing(self, *arguments):
        if next(calls) == (name in ("turn", "play", "reward")):
            raise raised
        return getattr(Bet, name)(self, *arguments)

    with pytest.raises(ZeroDivisionError) as caught:
        use(with_method(name, failing))
    assert caught.value is raised
    assert games.solve(Bet(), "start").value == Fraction(4, 3)


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    ("name", "result", "error", "cause"),
    [
        ("turn", None, TypeError, "turn.*NoneType"),
        ("turn", 2, ValueError, "0 to 1"),
        ("turn", Over(float("nan")), ValueError, "NaN"),
        ("actions", [[]], TypeError, "unhashable"),
        ("events", ["won"], TypeError, "pairs"),
        ("events", {"won": -1}, ValueError, "negative"),
        ("events", {}, ValueError, "at least one"),
        ("play", [], TypeError, "unhashable"),
        ("reward", 0.5, TypeError, "whole number"),
    ],
)
def test_a_bad_result_names_its_cause(use, name, result, error, cause):
    with pytest.raises(error, match=cause):
        use(with_method(name, lambda *_: result))


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: games.solve(Nim(), (100, 0), max_states=10), LimitError, "10 states"),
        (lambda: games.solve(object(), 0), TypeError, "a game"),
        (lambda: games.solve(Nim(), (3, 0)).action((9, 0)), ValueError, "cannot follow"),
        (lambda: Mcts().search(Nim(), (3, 0)), ValueError, "limit"),
        (lambda: Mcts(9, payoff_range=(1, 0)).search(Nim(), (3, 0)), ValueError, "lowest"),
        (lambda: AlphaBeta(lambda _: float("nan"), depth=1).search(Nim(), (9, 0)), ValueError, "finite"),
        (lambda: games.match(Nim(), (3, 0), [lambda _: 5], 1, win=0), ValueError, "5, which is not legal"),
        (lambda: games.match(Nim(), (3, 0), ["random"] * 3, 1, win=0), ValueError, "2 players"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
