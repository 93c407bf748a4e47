"""Times each feature of the package on a small and a large input, beside a peer and beside Rust.

    pip install --requirement timings/requirements.txt
    cargo build --release --example timings
    python timings/peers.py target/release/examples/timings [GROUP ...]

It prints a Markdown table of CPU times. Where the peer answers the same question, the answers are compared.
"""

from __future__ import annotations

import itertools
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

os.environ["OPENBLAS_NUM_THREADS"] = "1"
# Otherwise SymPy would use python-flint, which is timed by itself.
os.environ["SYMPY_GROUND_TYPES"] = "python"

import numpy as np
from race import Race, SpielState, iterate_values, lead, play_at_random, spiel_mcts

import oddsmith
from oddsmith import games

ROUNDS = 5
#: A quick call is repeated for this many seconds in each round.
ROUND_SECONDS = 0.02
#: A call that takes longer than this many seconds gets no further rounds.
SLOW_SECONDS = 1


class Case(NamedTuple):
    """One piece of work. `rust` describes it to `libraries.rs`."""

    name: str
    ours: Callable[[], Any]
    rust: dict[str, Any]
    peer_name: str = ""
    peer: Callable[[], Any] | None = None
    is_compared: bool = True


def dice() -> Iterator[Case]:
    import icepool

    # icepool remembers its answers, so each call gets a die with new faces.
    shifts = itertools.count()

    def odds(sides: int, roll: Callable[[Any], Any]) -> list[Fraction]:
        result = roll(icepool.Die(range(shift := next(shifts), shift + sides)))
        return [Fraction(weight, result.denominator()) for weight in result.quantities()]

    def ours(text: str) -> Any:
        return dict(oddsmith.roll(text))

    rolls: list[tuple[str, int, Callable[[Any], Any]]] = [
        ("2d6", 6, lambda die: 2 @ die),
        ("200d6", 6, lambda die: 200 @ die),
        ("60d20kh30", 20, lambda die: die.pool(60).highest(30).sum()),
    ]
    for text, sides, roll in rolls:
        yield Case(f"`{text}`", partial(ours, text), {"Roll": text}, "icepool", partial(odds, sides, roll))

    def straight(ranks: int, cards: int) -> list[Fraction]:
        deck = icepool.Deck(range(shift := next(shifts), shift + ranks), times=4)
        result = deck.deal(cards).largest_straight()
        return [Fraction(weight, result.denominator()) for weight in result.quantities()]

    for ranks, cards in [(13, 5), (30, 40)]:
        text = f"straight(draw({cards},{{1..{ranks}:4}}))"
        yield Case(
            f"`{text}`", partial(ours, text), {"Roll": text}, "icepool", partial(straight, ranks, cards)
        )

    def count_pairs(pairs: int, _: int, count: int) -> int:
        return pairs + count // 2

    class Pairs(icepool.MultisetEvaluator):  # type: ignore[misc]
        def next_state(self, pairs: int | None, order: Any, face: int, count: int) -> int:
            return (pairs or 0) + count // 2

    def pairs(count: int, die: Any) -> Any:
        return Pairs().evaluate(die.pool(count))

    for count, sides in [(4, 6), (40, 20)]:
        pool, peer = f"{count}d{sides}", partial(odds, sides, partial(pairs, count))
        fold = partial(oddsmith.fold, pool, count_pairs, 0)
        yield Case(f"`fold` over `{pool}`", fold, {"Fold": pool}, "icepool", peer)


def flint_matrix(rows: Any, columns: slice) -> Any:
    import flint

    chances = [flint.fmpq(p.numerator, p.denominator) if p else 0 for row in rows for p in row[columns]]
    return flint.fmpq_mat(len(rows), len(chances) // len(rows), chances)


def flint_totals(rows: Any, ends: int, collected: Any) -> list[Fraction]:
    """The expected total of each column of `collected` until one of the first states, which are `ends`."""
    matrix = -flint_matrix(rows[ends:], slice(ends, None))
    for state in range(len(rows) - ends):
        matrix[state, state] += 1
    return [Fraction(int(each.p), int(each.q)) for each in matrix.solve(collected).entries()]


def flint_steps(rows: Any) -> list[Fraction]:
    """The expected steps to state 0, from a matrix of fractions."""
    import flint

    return [Fraction(0), *flint_totals(rows, 1, flint.fmpq_mat(len(rows) - 1, 1, [1] * (len(rows) - 1)))]


def flint_absorption(rows: Any, ends: int) -> list[Fraction]:
    """From each other state, the probability of ending in each of the first states."""
    return flint_totals(rows, ends, flint_matrix(rows[ends:], slice(ends)))


def flint_reach(rows: Any, turns: int) -> list[Fraction]:
    """The probability of reaching state 0 within some turns, from a matrix of fractions."""
    import flint

    target = [1] + [0] * (len(rows) - 1)
    matrix, values = flint_matrix([target, *rows[1:]], slice(None)), flint.fmpq_mat(len(rows), 1, target)
    for _ in range(turns):
        values = matrix * values
    return [Fraction(int(each.p), int(each.q)) for each in values.entries()]


def boards() -> Iterator[Case]:
    import icepool

    def walk(cells: int) -> oddsmith.Walk:
        return oddsmith.Walk(cells, to=0, dice="2d6", policy="forward")

    def within(cells: int, turns: int) -> Fraction:
        return walk(cells).within(1, turns)

    def icepool_within(cells: int, turns: int) -> Any:
        after = icepool.map(
            lambda cell, roll: cell and (cell + roll) % cells, 1, 2 @ icepool.d6, repeat=turns
        )
        return after.probability(0)

    def expected(cells: int) -> Fraction | float:
        return walk(cells).expected_turns(1)

    def flint_expected(cells: int) -> Fraction:
        first = [Fraction(max(0, 6 - abs(7 - step)), 36) for step in range(cells)]
        return flint_steps([first[-cell:] + first[:-cell] for cell in range(cells)])[1]

    for cells, turns in [(24, 5), (200, 200)]:
        ours, peer = partial(within, cells, turns), partial(icepool_within, cells, turns)
        yield Case(f"`within` {turns} turns, {cells} cells", ours, {"Walk": [cells, turns]}, "icepool", peer)
    for cells in [24, 400]:
        name, rust = f"`expected_turns`, {cells} cells", {"Walk": [cells, None]}
        yield Case(name, partial(expected, cells), rust, "python-flint", partial(flint_expected, cells))


def listed(matrices: Any, question: Any, rewards: Any = None) -> dict[str, Any]:
    """Describes a question about dense matrices, one for each action."""
    rewards = None if rewards is None else np.asarray(rewards, float)
    if rewards is not None and rewards.ndim == 2:
        rewards = np.broadcast_to(rewards.T[:, :, None], np.shape(matrices))

    def row(action: int, state: int) -> list[Any]:
        weights = np.asarray(matrices[action][state], float)
        [targets] = weights.nonzero()
        paid = None if rewards is None else rewards[action, state, targets].tolist()
        return [state, targets.tolist(), weights[targets].tolist(), paid]

    states = len(matrices[0])
    rows = [row(action, state) for action in range(len(matrices)) for state in range(states)]
    return {"Model": {"states": states, "rows": rows, "question": question}}


def random_counts(size: int) -> Any:
    return np.random.default_rng(1).integers(1, 10, (size, size)).tolist()


def fractions(counts: list[list[int]]) -> list[list[Fraction]]:
    return [[Fraction(count, sum(row)) for count in row] for row in counts]


def chains() -> Iterator[Case]:
    import pydtmc
    import sympy
    from sympy.polys.matrices import DomainMatrix

    def exact_steps(rows: Any) -> Any:
        return oddsmith.Chain(rows).steps(0)

    def sympy_steps(rows: Any) -> list[Fraction]:
        field, size = sympy.QQ, len(rows) - 1
        chances = [[field(p.numerator, p.denominator) for p in row[1:]] for row in rows[1:]]
        matrix = DomainMatrix.eye(size, field).to_dense() - DomainMatrix(chances, (size, size), field)
        steps = matrix.lu_solve(DomainMatrix.ones((size, 1), field)).to_list_flat()
        return [Fraction(0), *(Fraction(int(each.numerator), int(each.denominator)) for each in steps)]

    def exact_reach(rows: Any, turns: int) -> Any:
        return oddsmith.Chain(rows).reach(0, turns=turns)

    for size, turns in [(3, 10), (60, 40)]:
        rows = fractions(counts := random_counts(size))
        name, rust = f"`steps`, {size} dense states, exactly", listed([counts], "ExactSteps")
        for peer_name, peer in [("SymPy", sympy_steps), ("python-flint", flint_steps)]:
            yield Case(name, partial(exact_steps, rows), rust, peer_name, partial(peer, rows))
        name = f"`reach` within {turns} turns, {size} dense states, exactly"
        own, other = partial(exact_reach, rows, turns), partial(flint_reach, rows, turns)
        yield Case(name, own, listed([counts], {"ExactReach": turns}), "python-flint", other)

    def exact_absorption(rows: Any, ends: int) -> list[Fraction]:
        tables = oddsmith.Chain(rows).absorption().values()
        return [table[state] for state in range(ends, len(rows)) for table in tables]

    for size, ends in [(8, 2), (60, 12)]:
        counts = np.eye(ends, size, dtype=int).tolist() + random_counts(size)[ends:]
        rows, name = fractions(counts), f"`absorption`, {ends} ends, {size} dense states, exactly"
        own, other = partial(exact_absorption, rows, ends), partial(flint_absorption, rows, ends)
        yield Case(name, own, listed([counts], "ExactAbsorption"), "python-flint", other)

    def ours(matrix: Any, question: str) -> Any:
        chain = oddsmith.Chain(matrix, normalize=True)
        return chain.steps(0, digits=9) if question == "steps" else chain.stationary(digits=9)

    def theirs(matrix: Any, question: str) -> Any:
        chain = pydtmc.MarkovChain(matrix)
        return chain.hitting_times([0]) if question == "steps" else chain.pi[0]

    for size, question in itertools.product([10, 300], ["steps", "stationary"]):
        matrix = np.random.default_rng(1).dirichlet(np.ones(size), size)
        name, rust = (
            f"`{question}`, {size} states of random floats, 9 digits",
            listed([matrix], question.title()),
        )
        yield Case(name, partial(ours, matrix, question), rust, "PyDTMC", partial(theirs, matrix, question))


#: The forest of pymdptoolbox. Ending with probability 1/10 is the same as a discount of 0.9.
PRISM_FOREST = """
mdp
module forest
  age: [0..{last}];
  over: bool;
  [wait] !over -> 81/100: (age'=min(age+1, {last})) + 9/100: (age'=0) + 1/10: (age'=0) & (over'=true);
  [cut] !over -> 9/10: (age'=0) + 1/10: (age'=0) & (over'=true);
  [] over -> true;
endmodule
rewards
  [wait] age={last}: 4;
  [cut] age>0: (age={last} ? 2 : 1);
endrewards
"""


def storm_forest(program: Any) -> list[Fraction]:
    """The best rewards by age, which they grow with. The end is worth nothing, and is left out."""
    import stormpy

    query = stormpy.parse_property("Rmax=? [F over]", program)
    model = stormpy.build_model[stormpy.Rational](program, query)
    values = stormpy.model_checking(model, query).get_value_vector()
    return [Fraction(str(value)) for value in sorted(values)[1:]]


def processes() -> Iterator[Case]:
    import gymnasium
    import stormpy
    from mdptoolbox import example, mdp

    def ours(*model: Any, digits: int | None = None) -> Any:
        process = oddsmith.DecisionProcess(*model, normalize=digits is not None)
        return process.reward(goal="max", discount=0.9, digits=digits)

    def by_policies(transitions: Any, rewards: Any) -> Any:
        solver = mdp.PolicyIteration(transitions, rewards, 0.9)
        solver.run()
        return solver.V

    for size in [3, 1000]:
        model = example.forest(size)
        name, rust = f"Forest, {size} states, exactly", listed(model[0], "ExactReward", model[1])
        yield Case(name, partial(ours, *model), rust, "pymdptoolbox", partial(by_policies, *model))
        with TemporaryDirectory() as directory:
            path = Path(directory, "forest.nm")
            path.write_text(PRISM_FOREST.format(last=size - 1))
            program = stormpy.parse_prism_program(path)
        yield Case(name, partial(ours, *model), rust, "stormpy", partial(storm_forest, program))
    for size in [10, 100, 500]:
        np.random.seed(0)
        model = example.rand(size, 4)
        name, rust = (
            f"Random floats, {size} states, 4 actions, 9 digits",
            listed(model[0], "Reward", model[1]),
        )
        yield Case(name, partial(ours, *model, digits=9), rust, "pymdptoolbox", partial(by_policies, *model))

    def arrays(table: Any) -> tuple[Any, Any]:
        """The last state follows the end of an episode."""
        end, actions = len(table), len(table[0])
        transitions, rewards = np.zeros((actions, end + 1, end + 1)), np.zeros((end + 1, actions))
        transitions[:, end, end] = 1
        for state, action in itertools.product(range(end), range(actions)):
            for probability, after, reward, is_over in table[state][action]:
                transitions[action, state, end if is_over else after] += probability
                rewards[state, action] += probability * reward
        return transitions, rewards

    def by_values(table: Any) -> Any:
        solver = mdp.ValueIteration(*arrays(table), 0.9, 1e-9)
        solver.run()
        return solver.V[:-1]

    for name in ["FrozenLake-v1", "Taxi-v4"]:
        environment: Any = gymnasium.make(name).unwrapped
        table = environment.P
        rust = listed(arrays(table)[0], "ExactReward", arrays(table)[1])
        yield Case(f"{name}, exactly", partial(ours, table), rust, "pymdptoolbox", partial(by_values, table))


def own_games() -> Iterator[Case]:
    from open_spiel.python.algorithms.minimax import expectiminimax

    def solve(goal: int) -> Any:
        return games.solve(Race(goal), Race.START, digits=9).value

    for goal in [4, 60]:
        ours, peer = partial(solve, goal), partial(iterate_values, Race(goal))
        yield Case(f"`solve` a race to {goal}, 9 digits", ours, {"Solve": goal}, "Value iteration", peer)

    game = Race(30)

    def search(depth: int) -> float:
        return games.AlphaBeta(lead, depth=depth).search(game, Race.START).value

    def spiel_search(depth: int) -> Any:
        return expectiminimax(SpielState(game, Race.START), depth, lambda at: lead(at.state), games.MAX)[0]

    for depth in [3, 10]:
        ours, peer = partial(search, depth), partial(spiel_search, depth)
        yield Case(f"`AlphaBeta` to depth {depth}", ours, {"AlphaBeta": depth}, "OpenSpiel", peer, False)
    for count in [10, 1000]:
        tree, peer = partial(games.Mcts(count).search, game, Race.START), partial(spiel_mcts, game, count)
        yield Case(f"`Mcts`, {count} simulations", tree, {"Mcts": count}, "OpenSpiel", peer, False)
    for count in [1, 1000]:
        match = partial(games.match, game, Race.START, ["random"], count, win=0.5)
        loop = partial(play_at_random, game, count)
        yield Case(f"`match`, {count} at random", match, {"Match": count}, "A plain loop", loop, False)


def play() -> Iterator[Case]:
    import gymnasium
    import gymnasium_2048  # noqa: F401

    rows = [[2, 0, 0, 0], [4, 2, 0, 0], [8, 4, 8, 8], [1024, 512, 256, 32]]
    for depth in [1, 4]:
        advise = partial(oddsmith.advise, rows, depth=depth, threads=1)
        yield Case(f"`advise` to depth {depth}", advise, {"Advise": [rows, depth]})
    for count in [1, 20]:
        arena = partial(oddsmith.arena, oddsmith.Player(eval="score", depth=2), count, threads=1)
        yield Case(f"`arena` with a `Player`, {count} to play", arena, {"Arena": [count, 2]})
    for count in [1, 1000]:
        arena = partial(oddsmith.arena, lambda board: board.legal_moves[0], count)
        yield Case(f"`arena` with a function, {count} to play", arena, {"Arena": [count, None]})

    def steps(environment: Any) -> None:
        environment.reset(seed=1)
        for step in range(1000):
            if environment.step(step % 4)[2]:
                environment.reset()

    ours = partial(steps, oddsmith.gym.Env())
    peer = partial(steps, gymnasium.make("gymnasium_2048/TwentyFortyEight-v0").unwrapped)
    yield Case("`Env`, 1,000 steps", ours, {"Steps": [1, 1000]}, "gymnasium-2048", peer, False)


def vectors() -> Iterator[Case]:
    import jax
    import pgx

    def steps(environments: Any, actions: Any) -> None:
        environments.reset(seed=1)
        for each in actions:
            environments.step(each)

    def pgx_steps(step: Any, state: Any, moves: Any) -> None:
        for each, keys in moves:
            state = step(state, each, keys)
        state.observation.block_until_ready()

    game = pgx.make("2048")
    start, step = jax.jit(jax.vmap(game.init)), jax.jit(jax.vmap(game.step))
    for count in [8, 1024]:
        actions = [np.full(count, turn % 4) for turn in range(100)]
        keys = [jax.random.split(jax.random.PRNGKey(turn), count) for turn in range(100)]
        ours = partial(steps, oddsmith.gym.VectorEnv(count), actions)
        peer = partial(
            pgx_steps, step, start(keys[0]), [*zip(map(jax.numpy.asarray, actions), keys, strict=True)]
        )
        yield Case(f"`VectorEnv({count})`, 100 steps", ours, {"Steps": [count, 100]}, "pgx", peer, False)


def seconds(call: Callable[[], Any]) -> float:
    """The mean CPU time of a call in one round."""
    started, calls = time.process_time(), 0
    while calls == 0 or time.process_time() - started < ROUND_SECONDS:
        call()
        calls += 1
    return (time.process_time() - started) / calls


def floats(answer: Any) -> list[float]:
    values: Any = answer.values() if isinstance(answer, dict) else answer
    return list(map(float, values)) if hasattr(values, "__len__") else [float(values)]


def measure(case: Case, program: str) -> list[str]:
    """The cells of the case's row."""
    calls = [case.ours, *filter(None, [case.peer])]
    answers = [call() for call in calls]
    if case.peer and case.is_compared:
        np.testing.assert_allclose(floats(answers[0]), floats(answers[1]), rtol=1e-7, atol=1e-8)
    rounds: list[list[float]] = []
    while len(rounds) < ROUNDS and not (rounds and max(rounds[0]) > SLOW_SECONDS):
        rounds.append(list(map(seconds, calls)))
    rust = float(subprocess.check_output([program], input=json.dumps(case.rust), text=True))

    def short(number: float) -> str:
        return f"{float(f'{number:.2g}'):,g}"

    ours, *theirs = (short(1000 * statistics.median(times)) for times in zip(*rounds, strict=True))
    if not theirs:
        return [case.name, short(1000 * rust), ours, "", ""]
    ratios = sorted(peer / own for own, peer in rounds)
    spread = f" ({short(ratios[0])} to {short(ratios[-1])})" if len(ratios) > 1 else ""
    ratio = short(statistics.median(ratios)) + spread
    return [case.name, short(1000 * rust), ours, f"{case.peer_name}, {theirs[0]}", ratio]


def main() -> None:
    program, *chosen = sys.argv[1:]
    print("| Work | Rust, ms | Python, ms | Peer, ms | Ratio |\n|---|---|---|---|---|")
    for group in [dice, boards, chains, processes, own_games, play, vectors]:
        for case in group() if group.__name__ in chosen or not chosen else []:
            print("|", " | ".join(measure(case, program)), "|", flush=True)


if __name__ == "__main__":
    main()
