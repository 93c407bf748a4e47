"""Gymnasium environments for 2048. Importing this module registers them as `oddsmith/2048-v0`.

- An observation is a `uint8` array with the base-2 logarithm of each tile, and 0 for an empty cell.
- An action is 0 to 3 for up, down, left and right. An illegal one changes nothing and earns 0.
- The reward is the points that the move earns. An episode terminates when no move is legal.
- `info["action_mask"]` has a 1 for each legal action, and `info["score"]` is the points so far.

`reset(seed=s)` starts the same games as `oddsmith.arena(seed=s)`, the command, and the Rust crates.
"""

from __future__ import annotations

import operator
import struct
from fractions import Fraction
from typing import Any, TypeAlias

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "oddsmith.gym needs Gymnasium: pip install gymnasium", name=error.name
    ) from error
import numpy as np
import numpy.typing as npt
from gymnasium.vector.utils import batch_space

from oddsmith import _native
from oddsmith._coach import Size
from oddsmith._native import Board

__all__ = ["Env", "VectorEnv"]

_Array: TypeAlias = npt.NDArray[Any]
_Info: TypeAlias = dict[str, Any]


class _Games:
    """The native games, with their results as arrays. Every array is new, so a caller may keep it."""

    def __init__(self, count: int, size: Size | None, four: Any, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode is None or 'ansi', not {render_mode!r}")
        self._request = {"num_envs": count, "size": size, "four": four}
        self.shape, largest = _native.GameBatch({**self._request, "seed": 0}).limits()
        self.count = int(count)
        self.space = gymnasium.spaces.Box(0, largest, self.shape, np.uint8)
        self._batch: _native.GameBatch | None = None

    @property
    def batch(self) -> _native.GameBatch:
        if self._batch is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._batch

    def start(self, seed: int, first: int = 0) -> None:
        self._batch = _native.GameBatch({**self._request, "seed": seed, "first": first})

    def observe(self) -> tuple[_Array, _Array, _Array, _Array, _Array]:
        boards, gains, ends, masks, scores = self.batch.observe()
        count = self.count
        return (
            np.ndarray((count, *self.shape), np.uint8, boards),
            np.ndarray(count, np.float64, gains),
            np.ndarray(count, np.bool_, ends),
            np.ndarray((count, 4), np.int8, masks),
            np.ndarray(count, np.int64, scores),
        )

    def afterstates(self) -> tuple[_Array, _Array]:
        boards, gains = self.batch.afterstates()
        moves = (self.count, 4)
        return np.ndarray((*moves, *self.shape), np.uint8, boards), np.ndarray(moves, np.float64, gains)


def _check_reset(seed: object, options: _Info | None) -> None:
    if options:
        raise ValueError(f"reset() has no options, but was given {', '.join(map(repr, options))}")
    if seed is not None and not 0 <= operator.index(seed) < 2**64:  # type: ignore[arg-type]
        raise ValueError(f"a seed is from 0 to 2**64 - 1, not {seed}")


def _draw_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**64, dtype=np.uint64))


class Env(gymnasium.Env[_Array, Any]):
    """One game of 2048. After `reset(seed=s)`, each `reset()` starts the next game of that seed.

    Args:
        size: The board, such as `5`, `(3, 4)` or `"3x4"`. The default is 4x4.
        four: The probability that a new tile is a 4. The default is 1/10.
        render_mode: `"ansi"` makes `render` return the board as text.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        *,
        size: Size | None = None,
        four: Fraction | float | str | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._games = _Games(1, size, four, render_mode)
        self.observation_space = self._games.space
        self.action_space = gymnasium.spaces.Discrete(4)
        self.render_mode = render_mode
        self._next: tuple[int, int] | None = None
        self._is_over = False

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[_Array, _Info]:
        """Starts a game."""
        _check_reset(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        series, game = (int(seed), 0) if seed is not None else self._next or (_draw_seed(self.np_random), 0)
        self._games.start(series, game)
        self._next = series, game + 1
        board, _, self._is_over, info = self._observe()
        return board, info

    def step(self, action: Any) -> tuple[_Array, float, bool, bool, _Info]:
        """Makes a move. Once the game is over, every move is illegal."""
        action = operator.index(action)
        if self._is_over and self.action_space.contains(action):
            board, _, _, info = self._observe()
            return board, 0.0, True, False, info
        self._games.batch.step(struct.pack("q", min(max(action, -(2**62)), 2**62)))
        board, reward, self._is_over, info = self._observe()
        return board, reward, self._is_over, False, info

    def _observe(self) -> tuple[_Array, float, bool, _Info]:
        boards, gains, ends, masks, scores = self._games.observe()
        return boards[0], gains.item(), ends.item(), {"action_mask": masks[0], "score": scores.item()}

    @property
    def board(self) -> Board:
        """The current board."""
        return self._games.batch.boards()[0]

    def action_masks(self) -> _Array:
        """Whether each action is legal, as the maskable algorithms of Stable-Baselines3 ask."""
        mask: _Array = self._games.observe()[3][0].astype(bool)
        return mask

    def afterstates(self) -> tuple[_Array, _Array]:
        """For each action, the observation before the new tile, and the reward."""
        boards, gains = self._games.afterstates()
        return boards[0], gains[0]

    def render(self) -> Any:
        """The board as text, if `render_mode` is `"ansi"`."""
        return str(self.board) if self.render_mode else None


class VectorEnv(gymnasium.vector.VectorEnv[_Array, _Array, _Array]):
    """Many games of 2048 that move in step. The other arguments are those of `Env`.

    A game that has terminated ignores its next action and restarts, which is Gymnasium's "next step"
    mode. After `reset(seed=s)`, place `i` plays the games `i`, `i + num_envs`, ... of that seed.
    """

    metadata = {**Env.metadata, "autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int,
        *,
        size: Size | None = None,
        four: Fraction | float | str | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._games = _Games(num_envs, size, four, render_mode)
        self.num_envs = self._games.count
        self.single_observation_space = self._games.space
        self.single_action_space = gymnasium.spaces.Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.render_mode = render_mode
        self._everywhere = np.ones(self.num_envs, bool)

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[_Array, _Info]:
        """Starts new games everywhere. Without a seed, one is drawn from `np_random`."""
        _check_reset(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        self._games.start(_draw_seed(self.np_random) if seed is None else int(seed))
        boards, _, _, masks, scores = self._games.observe()
        return boards, self._info(masks, scores)

    def step(self, actions: Any) -> tuple[_Array, _Array, _Array, _Array, _Info]:
        """Makes one move in each game. If any action is not from 0 to 3, none is played."""
        actions = np.asarray(actions)
        if actions.dtype.kind not in "iu":
            raise TypeError(f"actions are integers, not {actions.dtype}")
        if actions.shape != (self.num_envs,):
            raise ValueError(f"the actions need the shape ({self.num_envs},), not {actions.shape}")
        self._games.batch.step(actions.astype(np.int64, copy=False).tobytes())
        boards, gains, ends, masks, scores = self._games.observe()
        return boards, gains, ends, np.zeros(self.num_envs, bool), self._info(masks, scores)

    def _info(self, masks: _Array, scores: _Array) -> _Info:
        # Gymnasium pairs each entry with an array that says which games have it.
        present = self._everywhere.copy
        return {"action_mask": masks, "_action_mask": present(), "score": scores, "_score": present()}

    @property
    def boards(self) -> list[Board]:
        """The current boards."""
        return self._games.batch.boards()

    def action_masks(self) -> _Array:
        """For each game, whether each action is legal."""
        return self._games.observe()[3].astype(bool)

    def afterstates(self) -> tuple[_Array, _Array]:
        """For each game and action, the observation before the new tile, and the reward."""
        return self._games.afterstates()

    def render(self) -> Any:
        """Each board as text, if `render_mode` is `"ansi"`."""
        return tuple(map(str, self.boards)) if self.render_mode else None


gymnasium.register("oddsmith/2048-v0", f"{__name__}:Env", vector_entry_point=f"{__name__}:VectorEnv")
