"""Run in an empty environment, with no pandas or NumPy, beside class-tally.csv."""

import collections
import importlib.util

import talus

assert importlib.util.find_spec("numpy") is None
# The figures of the README, and Neller and Presser's for Pig.
result = talus.pigs.solve("class-tally.csv")
assert result.opening_hold == 21
assert abs(result.first_player_wins - 0.5310) < 1e-4
assert abs(talus.pigs.solve(rules="pig").first_player_wins - 0.5306) < 1e-4
assert result.policy[0][0].index(False) == 21
assert result.to_svg().startswith("<svg")
rolls = collections.Counter({face: 50 for face in range(1, 7)})
assert abs(talus.pigs.expect(rolls, rules="pig").break_even - 20) < 0.5
assert talus.Game("{1|0}") + talus.Game("{1|0}") == 1
assert talus.Ruleset(lambda heap, side: range(heap)).value(3) == talus.Game("*3")
assert talus.trees.count(40).sizes[-1]["all"] == 2622127042276492108820
print(f"the main job passed, in {talus.__file__}")
