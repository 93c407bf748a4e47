import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import oddsmith
from oddsmith import Board, Player
from oddsmith.gym import Env, VectorEnv

ROWS = [[2, 0, 0, 0], [4, 2, 0, 0], [8, 4, 8, 8], [1024, 512, 256, 32]]


def first_legal(board):
    return board.legal_moves[0]


def test_boards():
    board = Board(ROWS)
    assert board == Board(np.array(ROWS, float)) == Board(str(board)) == pickle.loads(pickle.dumps(board))
    assert np.asarray(board).tolist() == board.rows == ROWS
    assert board.slide("left") == board.slide(np.int8(2))
    assert board.slide("left")[1] == 16
    assert board.with_tile(0, 3, 2).empty_cells == [(0, 1), (0, 2), (1, 2), (1, 3)]


def test_advice():
    advice = oddsmith.advise(ROWS, depth=1, explain=True, safety=True)
    assert list(advice.moves) == advice.to_pandas().index.tolist()
    assert sorted(advice.moves) == sorted(Board(ROWS).legal_moves)
    assert advice.best == next(iter(advice.moves)) == Player(depth=1).choose(ROWS)
    assert advice.moves["left"].after == Board(ROWS).slide("left")[0]
    assert advice.moves["left"].explanation["terms"]
    assert oddsmith.advise("2 4 / 4 2").best is None


def test_a_player_plays_the_same_games_from_python_as_inside_the_arena():
    player = Player(search="greedy", eval="score")
    inside = oddsmith.arena(player, 4, seed=5, threads=2)
    assert oddsmith.arena(player.choose, 4, seed=5).records == inside.records
    assert inside.mean_score == np.mean([game.score for game in inside.records])
    assert inside.to_pandas().loc[2, "reached"] == 1

    env = Env()
    for game in inside.records:
        (observation, info), is_over = env.reset(seed=5 if game.game == 0 else None), False
        while not is_over:
            observation, _, is_over, _, info = env.step(player.act(observation))
        assert (info["score"], env.board.max_tile) == (game.score, game.largest_tile)
    assert env.step(0)[1:3] == (0, True)


@pytest.mark.parametrize("rules", [{}, {"size": (2, 3), "four": 1 / 3}, {"size": "2x5"}])
def test_the_vector_environment_plays_the_games_of_the_arena(rules):
    envs, scores, totals = VectorEnv(3, **rules), [[], [], []], np.zeros(3)
    _, info = envs.reset(seed=9)
    while min(map(len, scores)) < 2:
        observations, rewards, terminated, _, info = envs.step(info["action_mask"].argmax(axis=1))
        assert observations in envs.observation_space
        totals += rewards
        for place in terminated.nonzero()[0]:
            assert totals[place] == info["score"][place]
            scores[place].append(totals[place])
            totals[place] = 0
    expected = [game.score for game in oddsmith.arena(first_legal, 6, seed=9, **rules).records]
    assert [scores[game % 3][game // 3] for game in range(6)] == expected


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [None, 5])
def test_gymnasiums_checker(size):
    check_env(gymnasium.make("oddsmith/2048-v0", size=size).unwrapped)


def test_the_vector_environment_behaves_as_gymnasiums_own():
    ours, theirs = (
        gymnasium.wrappers.vector.RecordEpisodeStatistics(gymnasium.make_vec("oddsmith/2048-v0", 1, mode))
        for mode in ("vector_entry_point", "sync")
    )
    assert isinstance(ours.unwrapped, VectorEnv)
    np.testing.assert_equal(ours.reset(seed=3), theirs.reset(seed=3))
    ours.action_space.seed(0)
    for _ in range(600):
        actions = ours.action_space.sample()
        steps = ours.step(actions), theirs.step(actions)
        for *_, info in steps:
            info.get("episode", {}).pop("t", None)
        np.testing.assert_equal(*steps)
    assert ours.episode_count >= 2


def test_afterstates_are_the_slides():
    envs = VectorEnv(20)
    observations, _ = envs.reset(seed=2)
    afterstates, rewards = envs.afterstates()
    for place, board in enumerate(envs.boards):
        assert Board.from_exponents(observations[place]) == board
        for action, is_legal in enumerate(envs.action_masks()[place]):
            found = Board.from_exponents(afterstates[place, action]), rewards[place, action]
            assert found == (board.slide(action) if is_legal else (board, 0))


def test_a_copy_goes_on_with_the_same_tiles():
    env = Env()
    env.reset(seed=4)
    twin = copy.deepcopy(env)
    np.testing.assert_equal(*([each.step(action) for action in range(4)] for each in (env, twin)))
    with pytest.raises(ValueError, match="0 to 3"):
        env.step(4)


def test_an_invalid_action_moves_no_game():
    envs = VectorEnv(2)
    envs.reset(seed=1)
    before = envs.boards
    for actions, error in [
        ([0, 4], ValueError),
        ([0, -1], ValueError),
        ([0], ValueError),
        ([0.5, 1], TypeError),
    ]:
        with pytest.raises(error, match="action"):
            envs.step(actions)
    assert envs.boards == before


def nested_in_itself():
    rows = []
    rows.append(rows)
    return rows


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Board([[2, 3], [0, 0]]), ValueError, "3"),
        (lambda: Board([[2, -2], [0, 0]]), ValueError, "-2"),
        (lambda: Board([[2, 2], [0]]), ValueError, "row 2"),
        (lambda: Board(nested_in_itself()), ValueError, "nested"),
        (lambda: Board(None), TypeError, "a board"),
        (lambda: Board(ROWS).slide("down"), ValueError, "illegal"),
        (lambda: Player(search="best"), ValueError, "expectimax"),
        (lambda: Player(eval="absent"), ValueError, "absent"),
        (lambda: Player(time=-1), ValueError, "time"),
        (lambda: oddsmith.advise(ROWS, dept=2), TypeError, "dept"),
        (lambda: oddsmith.advise(ROWS, threads=0), ValueError, "threads"),
        (lambda: oddsmith.arena(lambda _: "up", 1), ValueError, "illegal"),
        (lambda: oddsmith.arena(lambda _: None, 1), TypeError, "player's move"),
        (lambda: oddsmith.arena(lambda _: 1 / 0, 10**9), ZeroDivisionError, "zero"),
        (lambda: oddsmith.arena(first_legal, 1, log="games.jsonl"), ValueError, "log"),
        (lambda: oddsmith.arena(Player(four=0.5), 1, four=0.1), ValueError, "four=1/2"),
        (lambda: VectorEnv(0), ValueError, "num_envs"),
        (lambda: VectorEnv(10**12), oddsmith.LimitError, "limit"),
        (lambda: Env(size=9), ValueError, "9"),
        (lambda: Env().reset(seed=-1), ValueError, "seed"),
        (lambda: Env().step(0), gymnasium.error.ResetNeeded, "reset"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
