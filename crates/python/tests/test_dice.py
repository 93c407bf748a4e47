import math
import pickle
import random
from fractions import Fraction

import icepool
import numpy as np
import pytest

import oddsmith


def exact(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


@pytest.mark.parametrize("seed", range(15))
def test_random_rolls_agree_with_icepool(seed):
    rng = random.Random(seed)
    count, sides, bonus = rng.randint(2, 9), rng.randint(2, 12), rng.randint(0, 5)
    kept, die = rng.randint(1, count), icepool.d(sides)
    pool, dice = die.pool(count), f"{count}d{sides}"
    hand = icepool.Deck(dict.fromkeys(range(1, sides + 1), 5)).deal(count)
    for text, expected in {
        f"{dice}kh{kept} + {bonus}": pool.highest(kept).sum() + bonus,
        f"{dice}kl{kept} * d4": pool.lowest(kept).sum() * icepool.d4,
        f"count({dice}>=2)": count @ (die >= 2),
        f"matches({dice})": pool.largest_count(),
        f"straight({dice})": pool.largest_straight(),
        f"draw({count}, {{1..{sides}:5}})": hand.sum(),
    }.items():
        roll = oddsmith.roll(text)
        assert dict(roll) == exact(expected), text
        assert (roll.mean, roll.variance) == (expected.mean(), expected.variance())


def test_long_fractions_are_ordinary_ones_in_lowest_terms():
    roll = oddsmith.roll("60d6 - 400")
    assert sum(roll.values()) == 1
    for value in [roll.mean, *roll.values()]:
        plain = Fraction(value.numerator, value.denominator)
        assert type(value) is Fraction
        assert (value.as_integer_ratio(), hash(value)) == (plain.as_integer_ratio(), hash(plain))


def test_events():
    roll = oddsmith.roll("2d6")
    assert roll.probability(np.int64(7)) == roll[7] == Fraction(1, 6)
    assert roll.probability(10**30) == roll.probability(6.5) == 0
    assert roll.at_least(10) == roll.at_most(4) == Fraction(1, 6)
    assert oddsmith.roll("2d6 >= 13").probability() == 0
    with pytest.raises(TypeError, match="a total"):
        roll.probability()


def test_a_cut_off_is_reported():
    roll = oddsmith.roll("d6!")
    assert 0 < roll.cut_off < 1e-12
    assert sum(roll.values()) + roll.cut_off == 1
    assert not oddsmith.compare("d6!", "d8").exact


def test_a_fold_matches_the_built_in_function():
    folded = oddsmith.fold("7d8", lambda most, face, count: max(most, count), 0)
    assert folded == dict(oddsmith.roll("matches(7d8)"))


def test_tables_and_pickling():
    roll = oddsmith.roll("d4 + x", x=1)
    assert roll.to_pandas().loc[3].tolist() == [0.25, 0.75, 0.5]
    assert roll.to_pandas(exact=True)["probability"].sum() == Fraction(1)
    assert "<td>1/4 ≈ 0.25</td>" in roll._repr_html_()
    assert pickle.loads(pickle.dumps(roll)) == roll
    assert oddsmith.roll("500d6")._repr_html_().count("<tr>") < 70


@pytest.mark.parametrize(
    ("dice", "parameters", "error", "cause"),
    [
        ("d66", {}, ValueError, r"d6\*10"),
        ("d6 + x", {}, ValueError, "x"),
        ("d6", {"x": 1}, ValueError, "no parameter"),
        ("d6 + x", {"x": math.pi}, TypeError, "whole number"),
        ("d6 + x", {"x": 10**30}, ValueError, "64 bits"),
        ("10000d100", {}, oddsmith.LimitError, "too large"),
        (6, {}, TypeError, "string"),
    ],
)
def test_bad_input_names_its_cause(dice, parameters, error, cause):
    with pytest.raises(error, match=cause):
        oddsmith.roll(dice, **parameters)
