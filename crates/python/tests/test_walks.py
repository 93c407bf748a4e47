from fractions import Fraction

import pytest

import oddsmith


def test_a_target_within_reach_is_a_geometric_wait():
    walk = oddsmith.Walk(24, to=4)
    assert walk.within(0, 10) == 1 - Fraction(5, 6) ** 10
    assert (walk.expected_turns(0), walk.variance(0)) == (6, 30)
    assert walk.length(0, 2) == {0: 0, 1: Fraction(1, 6), 2: Fraction(5, 36), "later": Fraction(25, 36)}
    assert Fraction(6, 11) in walk.race(0, digits=9)[0]
    assert walk.odds().assumptions["policy"] == "optimal"


def test_never_is_infinite():
    walk = oddsmith.Walk(24, to=1, dice="2*d6")
    assert walk.expected_turns(0) == walk.quantile(0, 0.5) == float("inf")


def test_shares_need_no_target():
    assert set(oddsmith.Walk(10).shares().values()) == {Fraction(1, 10)}


def test_advice_ranks_the_choices():
    advice = oddsmith.Walk("talisman-outer", to=4).advise(0, 4, turns=1)
    assert [(choice.landing, choice.value) for choice in advice.choices] == [(4, 1), (20, 0)]
    assert advice.to_pandas().tolist() == [1, 0]


def test_a_board_file_in_utf_16(tmp_path):
    path = tmp_path / "board.toml"
    path.write_text('cells = ["Tor", "Höhle", "Wald", "See"]', encoding="utf-16")
    for given in (path, str(path)):
        walk = oddsmith.Walk(given, to="Höhle")
        assert walk.cells[1] == "Höhle"
        assert walk.within("Tor", 1) == Fraction(1, 2)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: oddsmith.Walk("talisman-outr"), ValueError, "talisman-outer"),
        (lambda: oddsmith.Walk("absent.toml"), FileNotFoundError, "absent.toml"),
        (lambda: oddsmith.Walk("talisman-outer", to="Nowhere"), ValueError, "Nowhere"),
        (lambda: oddsmith.Walk(-1), ValueError, "board"),
        (lambda: oddsmith.Walk(24).within(0, 1), ValueError, "with `to`"),
        (lambda: oddsmith.Walk(24, 4).within(99, 1), ValueError, "99"),
        (lambda: oddsmith.Walk(24, 4).within(-1, 1), ValueError, "start: .*cell"),
        (lambda: oddsmith.Walk(24, 4).within(0, -1), ValueError, "turns"),
        (lambda: oddsmith.Walk(24, 4).within(0, "3"), TypeError, "turns"),
        (lambda: oddsmith.Walk(24, 4).within(0, 10**9), oddsmith.LimitError, "turns"),
        (lambda: oddsmith.Walk(24, 4).quantile(0, 90), ValueError, "0 to 1"),
        (lambda: oddsmith.Walk(24, 4, policy="best"), ValueError, "optimal"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
