"""Values from Winning Ways, and Python rulesets against the built-in ones."""

import itertools
import pickle
from fractions import Fraction

import pytest

import talus
from talus import Game


def test_arithmetic_and_order():
    up, star = Game("^"), Game("*")
    assert Game(left=[0], right=[up]) == 2 * up + star
    assert up > 0
    assert up.is_confused_with(star)
    assert not (up > star or up < star or up == star)
    assert -Game("{2|1}") == Game("{-1|-2}")
    assert sum([Game("1/2"), Game(Fraction(1, 4))]) == 0.75
    assert 1 - star == Game("1*")
    assert [Game(text).outcome() for text in ("0", "^", "-1", "*")] == [
        "Zero",
        "Positive",
        "Negative",
        "Fuzzy",
    ]
    with pytest.raises(talus.Error, match="column"):
        Game("{1|")
    with pytest.raises(talus.Error):
        Game(Fraction(1, 3))


def test_games_hash_pickle_and_draw():
    games = {Game("{1|0}"), Game("{1,0|0,2}"), Game("{0|1}"), Fraction(1, 2), Game(3), 3}
    assert len(games) == 3
    game = Game("domineering(3x4) + {5|{3|*}}")
    assert pickle.loads(pickle.dumps(game)) == game == eval(repr(game))
    assert game._repr_svg_().startswith("<svg")


def test_the_calculators_methods():
    game = Game("{4|1}")
    assert (game.mean(), game.temperature()) == (Fraction(5, 2), Fraction(3, 2))
    assert game.cool(1) == Game("{3|2}")
    assert game.left_options() == [4]
    assert game.is_switch() is True
    assert game.outcome_class() == "L"
    assert Game("^*").atomic_weight() == 1
    assert Game("*").ordinal_sum(1) == Game("^*")
    for name, method in vars(Game).items():
        if name[0] != "_" and name not in ("ask", "as_fraction", "is_confused_with"):
            assert method(Game("^"), *[2] * (method.__code__.co_argcount - 1)) is not None


def toads(board, side):
    mine, step = ("T", 1) if side == "left" else ("F", -1)
    for at, piece in enumerate(board):
        for to in (at + step, at + 2 * step):
            is_free = piece == mine and 0 <= to < len(board) and board[to] == "."
            if is_free and (to == at + step or board[at + step] not in (mine, ".")):
                after = list(board)
                after[at], after[to] = ".", mine
                yield "".join(after)


def test_a_python_ruleset_agrees_with_the_built_in_one():
    rules = talus.Ruleset(toads)
    for board in map("".join, itertools.product("TF.", repeat=5)):
        value = Game(f'toads("{board}")')
        assert rules.value(board) == value
        assert rules.outcome(board) == value.outcome()
    assert rules.winning_moves("T.F", "left") == [".TF"]


def test_parts_and_misere_play():
    def nim(heaps):
        moves = [
            (*heaps[:i], less, *heaps[i + 1 :])
            for i, heap in enumerate(heaps)
            for less in range(heap)
        ]
        return moves, moves

    rules = talus.Ruleset(nim, split=lambda heaps: [(heap,) for heap in heaps])
    assert rules.value((30, 41, 52)) == Game(f"*{30 ^ 41 ^ 52}")
    assert rules.outcome((1, 1)) == "Zero"
    assert rules.outcome((1, 1), misere=True) == "Fuzzy"
    assert rules.value((1, 2)) == Game("*3")


def test_a_failure_in_the_rules_is_raised_and_forgotten():
    failures = [ZeroDivisionError()]

    @talus.Ruleset
    def heap(size, side):
        if size == 2 and failures:
            raise failures.pop()
        return range(size)

    with pytest.raises(ZeroDivisionError):
        heap.value(5)
    assert heap.value(5) == Game("*5")
    with pytest.raises(talus.Error):
        talus.Ruleset(lambda position, side: [1 - position]).value(0)
    selfish = talus.Ruleset(lambda position, side: [selfish.value(0)])
    with pytest.raises(talus.Error, match="same ruleset"):
        selfish.value(1)
