"""The samples of the guide and the docstrings, and the example."""

import doctest
import importlib
import pkgutil
import runpy
from pathlib import Path

import pytest

import oddsmith

ROOT = Path(__file__).parents[3]


def test_the_guide():
    results = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False, encoding="utf-8")
    assert results.attempted > 30
    assert results.failed == 0


@pytest.mark.parametrize("name", ["", *(f".{each.name}" for each in pkgutil.iter_modules(oddsmith.__path__))])
def test_docstrings(name):
    assert doctest.testmod(importlib.import_module(f"oddsmith{name}")).failed == 0


def test_the_example_learns_that_a_board_is_worth_points():
    example = runpy.run_path(str(ROOT / "examples" / "train_agent.py"))
    weights = example["train"](300)
    opening, _ = oddsmith.gym.Env().reset(seed=1)
    assert weights[example["entries"](opening)].sum() > 10
