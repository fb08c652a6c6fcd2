"""The same rolls give the same answer, however they are held."""

import collections
import io
import random

import pandas
import pytest

import talus

NAMES = ["dot", "no dot", "razorback", "trotter", "snouter", "leaning jowler"]
draw = random.Random(1)
ROLLS = pandas.DataFrame(
    {pig: draw.choices(NAMES, [30, 35, 22, 9, 3, 1], k=300) for pig in ("pig1", "pig2")}
)
PIGS = pandas.concat([ROLLS.pig1, ROLLS.pig2])
DIE = pandas.Series(draw.choices(range(1, 7), k=200))


def counts(data, **options):
    positions = talus.pigs.estimate(data, **options).positions
    return dict(zip(positions["name"], positions["count"]))


@pytest.mark.parametrize(
    "data",
    [
        ROLLS,
        ROLLS.to_numpy(),
        ROLLS.to_dict("list"),
        ROLLS.to_dict("records"),
        ROLLS.value_counts(),
        ROLLS.to_csv(index=False),
        io.StringIO(ROLLS.to_csv()),
        pandas.crosstab(ROLLS.pig1, ROLLS.pig2),
        pandas.crosstab(ROLLS.pig1, ROLLS.pig2, margins=True),
        [ROLLS[:100], ROLLS[100:]],
        PIGS,
        PIGS.tolist(),
        PIGS.value_counts(),
        PIGS.value_counts().reset_index(),
        collections.Counter(PIGS),
        collections.Counter(zip(ROLLS.pig1, ROLLS.pig2)),
        {"Red": collections.Counter(ROLLS.pig1), "Blue": collections.Counter(ROLLS.pig2)},
    ],
    ids=lambda data: type(data).__name__,
)
def test_pigs(data):
    found = counts(data)
    assert [found[name.replace(" ", "_")] for name in NAMES] == [
        (name == PIGS).sum() for name in NAMES
    ]


@pytest.mark.parametrize(
    "data", [DIE, DIE.tolist(), DIE.to_numpy(), DIE.value_counts(), collections.Counter(DIE)]
)
def test_a_die(data):
    assert list(counts(data, rules="pig").values()) == [(face == DIE).sum() for face in range(1, 7)]


def test_a_series_that_could_be_either_is_refused():
    with pytest.raises(talus.Error, match="counts or rolls"):
        talus.pigs.estimate(pandas.Series([2, 6, 3], index=[4, 1, 5]), rules="pig")


def test_a_policy_is_an_array():
    result = talus.pigs.solve(rules="pig", goal=30)
    assert result.policy.shape == (30, 30, 30)
    for row in result["policy"][::37]:
        assert result.policy[row["me"], row["them"], row["turn"]] == (row["action"] == "roll")
    assert talus.pigs.solve(players=1, goal=20).policy.shape == (20, 20)
    assert talus.pigs.solve(players=3, goal=6).policy[:, :, :, 0].all()


def test_a_strategy_may_be_a_function():
    def wins(strategy):
        return talus.pigs.compare(strategy, "best-response", goal=40).wins

    def chase(me, them, turn):
        return "hold" if turn >= 15 + (them - me) / 4 and turn != 21 else "roll"

    assert wins(lambda turn: turn >= 20) == wins("hold:20")
    assert wins(chase) == wins("turn >= 15 + (them - me) / 4 and turn != 21")
    policy = talus.pigs.solve(goal=40).policy
    assert wins(lambda me, them, turn: ~policy[me, them, turn]) == pytest.approx(0.5)
    league = talus.pigs.tournament(strategy=[chase, "hold:5"], goal=40)
    assert "chase" in league.answer
    with pytest.raises(talus.Error, match="must return"):
        wins(lambda turn: 20)
