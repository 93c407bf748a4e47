"""The players of 2048: advice on a board, and seeded games."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from os import PathLike
from typing import Any, Literal, NamedTuple, TypeAlias

from oddsmith import _native
from oddsmith._native import Board
from oddsmith._results import Tabular

Size: TypeAlias = int | tuple[int, int] | str

#: The name of each action.
DIRECTIONS = ("up", "down", "left", "right")


@dataclass(frozen=True)
class RatedMove:
    """One legal move."""

    value: float
    """Its value, on the `scale` of the advice."""
    gain: int
    """The points that the slide earns."""
    after: Board
    """The board after the slide, before the new tile."""
    safe_moves: int | None
    """With `safety`, the number of further moves that no new tiles can prevent."""
    explanation: dict[str, Any] | None
    """With `explain`, the line that the search expects and the terms of the value."""


@dataclass(frozen=True)
class Advice(Tabular):
    """The value of every legal move on a board."""

    best: str | None
    """The move to play, such as `"left"`, or `None` if the game is over."""
    moves: dict[str, RatedMove]
    """The legal moves, best first."""
    scale: str
    """What the values measure: `"points"`, `"rating"` or `"heuristic"`. None of these is a probability."""
    player: str
    """The name of the player."""
    four: Fraction
    """The probability of a 4 that the values assume."""
    depth: int
    """The last depth that the search completed."""
    nodes: int
    """The number of evaluations."""

    def _columns(self) -> dict[str, Sequence[Any]]:
        moves = self.moves.values()
        return {
            "move": list(self.moves),
            "value": [move.value for move in moves],
            "gain": [move.gain for move in moves],
        }

    def _caption(self) -> str:
        return f"{self.player}, scale: {self.scale}"


class Player:
    """One of oddsmith's 2048 players. Without arguments it is the bundled player.

    Args:
        search: How to look ahead: `"expectimax"`, `"alphabeta"`, `"minimax"`, `"greedy"` or `"random"`.
        eval: How to value a board: a built-in name such as `"score"`, or the path of weights or a network.
        depth: How many moves to look ahead, or `"auto"`.
        time: The longest time for a move, in seconds.
        nodes: The largest number of evaluations for a move.
        cutoff: The probability below which expectimax stops expanding a line.
        tables: A folder of solved tables to play from.
        four: The probability that a new tile is a 4.

    >>> Player(search="greedy", eval="score").choose("2 4 8 / 4 8 16 / . . .")
    'down'
    """

    def __init__(
        self,
        *,
        search: str | None = None,
        eval: str | PathLike[str] | None = None,
        depth: int | Literal["auto"] | None = None,
        time: float | None = None,
        nodes: int | None = None,
        cutoff: float | None = None,
        tables: str | PathLike[str] | None = None,
        four: Fraction | float | str | None = None,
    ) -> None:
        limits = {"search": search, "depth": depth, "time": time, "nodes": nodes, "cutoff": cutoff}
        others = {"eval": eval, "tables": tables, "four": four}
        self._coach = _native.Coach(limits, others)
        self._settings = {name: value for name, value in {**limits, **others}.items() if value is not None}

    def advise(
        self, board: Any, *, explain: bool = False, safety: bool = False, threads: int | None = None
    ) -> Advice:
        """Rates every legal move on a board, which is anything that `Board` accepts.

        `explain` adds the line that the search expects. `safety` counts the moves that are certain to follow.
        """
        answer = _native.advise(
            self._coach, board, {"explain": explain, "safety": safety, "threads": threads}
        )

        def rated(move: dict[str, Any]) -> RatedMove:
            extras = move.get("safe_moves"), move.get("explanation")
            return RatedMove(move["value"], move["gain"], Board(move["after"]), *extras)

        moves = {name: rated(answer["moves"][name]) for name in answer["ranking"]}
        search = Fraction(answer["four"]), answer["depth"], answer["nodes"]
        return Advice(answer["best"], moves, answer["scale"], answer["player"], *search)

    def choose(self, board: Any) -> str | None:
        """The best move, or `None` if the game is over. For many boards this is faster than `advise`."""
        [action] = self._coach.choose([board])
        return None if action is None else DIRECTIONS[action]

    def act(self, observation: Any) -> Any:
        """The action for an observation of `gym.Env`, or an array of them for one of `gym.VectorEnv`.

        Where the game is over, the action is 0.
        """
        import numpy as np

        observation = np.asarray(observation)
        many = observation if observation.ndim == 3 else [observation]
        actions = [action or 0 for action in self._coach.choose(list(map(Board.from_exponents, many)))]
        return np.array(actions, np.int64) if observation.ndim == 3 else actions[0]

    def __repr__(self) -> str:
        return f"Player({', '.join(f'{name}={value!r}' for name, value in self._settings.items())})"


def advise(
    board: Any, *, explain: bool = False, safety: bool = False, threads: int | None = None, **player: Any
) -> Advice:
    """Rates every legal move on a 2048 board. Other keywords describe the `Player`.

    >>> advise([[2, 4, 8, 16], [4, 8, 16, 32], [8, 16, 32, 64], [0, 0, 0, 0]]).best
    'down'
    """
    return Player(**player).advise(board, explain=explain, safety=safety, threads=threads)


class GameRecord(NamedTuple):
    """The result of one game."""

    game: int
    """Its number among the games of the seed, from 0."""
    score: int
    moves: int
    largest_tile: int


@dataclass(frozen=True)
class ArenaResult(Tabular):
    """A player's results on seeded games. Its table has the share of games that reached each tile."""

    player: str
    seed: int
    size: str
    four: Fraction
    stop_at: int | None
    games: int
    stopped_games: int
    """The games that were stopped at a tile. If there are any, the scores are lower bounds."""
    moves: int
    mean_score: float
    score_ci95: Sequence[float] | None
    """The 95% confidence interval of the mean score, which needs two different scores."""
    largest_tile: int
    ms_per_move: float
    reached: dict[int, float] = field(repr=False)
    """For each tile, the share of games that made it or a larger one."""
    reached_ci95: dict[int, Sequence[float]] = field(repr=False)
    records: list[GameRecord] = field(repr=False)
    """The games that this call played, in order. Those that a log already held are not among them."""

    def _columns(self) -> dict[str, Sequence[Any]]:
        tiles = [tile for tile in self.reached if tile <= self.largest_tile]
        return {
            "tile": tiles,
            "reached": [self.reached[tile] for tile in tiles],
            "ci95_low": [self.reached_ci95[tile][0] for tile in tiles],
            "ci95_high": [self.reached_ci95[tile][1] for tile in tiles],
        }

    def _caption(self) -> str:
        score = f"{self.stopped_games} stopped" if self.stopped_games else f"mean score {self.mean_score:.0f}"
        return f"{self.player}: {self.games} games of seed {self.seed} on {self.size}, {score}"


def arena(
    player: Player | Callable[[Board], str | int] | None = None,
    games: int | None = None,
    *,
    seed: int = 0,
    size: Size | None = None,
    four: Fraction | float | str | None = None,
    stop_at: int | None = None,
    spawns: Literal["random", "worst"] = "random",
    spawn_depth: int | None = None,
    threads: int | None = None,
    log: str | PathLike[str] | None = None,
    replays: str | PathLike[str] | None = None,
) -> ArenaResult:
    """Measures a 2048 player. A seed gives the same games as in the command and in Rust.

    Args:
        player: A `Player`, or a function from a `Board` to a legal move, which is a name or an action from
            0 to 3. A function plays on the calling thread. The default is the bundled player.
        games: The number of games, 100 by default.
        size: The board, such as `5`, `(3, 4)` or `"3x4"`.
        four: The probability that a new tile is a 4.
        stop_at: Stop each game once it has this tile.
        spawns: `"worst"` lets an opponent place the new tiles, looking `spawn_depth` moves ahead.
        threads: How many games a `Player` plays at a time. The default is one for each core.
        log: Write each game of a `Player` to this file, and resume from the games that it has.
        replays: Save each game as a replay in this folder.

    >>> arena(lambda board: board.legal_moves[0], 10, seed=1).games
    10
    """
    player = Player() if player is None else player
    if not (isinstance(player, Player) or callable(player)):
        raise TypeError(f"expected a Player or a function of the board, not {type(player).__name__}")
    request: dict[str, Any] = {"games": games, "seed": seed, "size": size, "four": four, "stop_at": stop_at}
    request.update(spawns=spawns, spawn_depth=spawn_depth, threads=threads, log=log, replays=replays)
    name = getattr(player, "__name__", type(player).__name__)
    answer = _native.arena(player._coach if isinstance(player, Player) else player, name, request)
    for by_tile in ("reached", "reached_ci95"):
        answer[by_tile] = dict(sorted((int(tile), value) for tile, value in answer[by_tile].items()))
    answer.update(four=Fraction(answer["four"]), records=sorted(map(GameRecord._make, answer["records"])))
    return ArenaResult(**{name: answer[name] for name in ArenaResult.__dataclass_fields__})
