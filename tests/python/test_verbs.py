"""The functions agree with the command, and feel like Python."""

import inspect
import json
import math
import pathlib
import pickle
import subprocess
import sys
from fractions import Fraction

import pytest
from conftest import ROOT

import talus

TALLY = "examples/class-tally.csv"


def command(*words):
    return json.loads(subprocess.check_output(["talus", *words, "--json"]))


def test_every_fact_is_the_commands():
    result = talus.pigs.solve(TALLY, goal=50)
    expected = command("pigs", "solve", TALLY, "--goal", "50")
    del expected["notes"]
    for key, value in expected.items():
        assert getattr(result, key) == value, key


def test_every_promised_verb_is_a_function_and_no_key_is_hidden():
    rows = [
        line.split("\t") for line in (ROOT / "tests/promises/surface.tsv").read_text().splitlines()
    ]
    commands = {row[1] for row in rows if row[0] == "option" and "--" not in row[1]} - {"serve"}
    assert len(commands) > 50
    for name in commands:
        function = talus
        for word in name.split():
            function = getattr(function, "import_" if word == "import" else word)
        assert function.__doc__
        assert inspect.signature(function)
    keys = {row[2].partition(":")[0] for row in rows if row[0] == "key"} - {"policy"}
    assert keys.isdisjoint(dir(talus.Result))


def test_numbers_are_exact():
    assert talus.trees.count(100).sizes[-1]["all"] == math.comb(200, 100) // 101
    faces = talus.dice.roll([1, Fraction(1, 2)], times=3, seed=1).faces
    assert faces["chance"] == [Fraction(2, 3), Fraction(1, 3)]
    terms = [Fraction(1, n) for n in range(1, 10)]
    assert talus.seq.guess(terms, extend=1).next == [Fraction(1, 10)]
    assert talus.seq.guess([10 ** (2000 * n) for n in range(1, 6)], extend=1).next == [10**12000]


def test_words_may_come_apart_or_together():
    assert talus.hearts.score("QS", "JD").answer == talus.hearts.score("QS JD").answer
    assert talus.trees.count(5, from_=4).sizes["n"] == [4, 5]
    assert talus.juggle.check("532").answers_no


def test_a_refusal_has_its_place_and_cause():
    with pytest.raises(talus.Error, match="cannot be 0") as refusal:
        talus.pigs.solve(goal=0)
    assert (refusal.value.field, refusal.value.kind) == ("goal", "limit")
    with pytest.raises(talus.Error, match=r"missing\.csv"):
        talus.pigs.solve("missing.csv")
    with pytest.raises(TypeError, match="did you mean 'goal'"):
        talus.pigs.solve(gaol=50)
    with pytest.raises(talus.Error, match="NUL"):
        talus.Game("1\0+1")


def test_a_caution_is_a_warning_at_the_callers_line():
    with pytest.warns(talus.Caution) as warned:
        result = talus.pigs.solve({"dot": 5, "no dot": 6, "razorback": 9, "trotter": 300})
    assert [str(warning.message) for warning in warned] == result.cautions
    assert warned[0].filename == __file__


def test_a_notebook_gets_the_sentence_tables_and_plots_as_text():
    result = talus.pigs.tournament(strategy=[20, 25], name=["<b>Red", "Blue"], goal=30)
    page = result._repr_html_()
    assert "<table>" in page
    assert "data:image/svg+xml" in page
    assert "&lt;b&gt;Red" in page
    assert "<b>Red" not in page
    assert "--table" not in str(result)


def test_tables_become_frames_and_results_pickle():
    result = talus.trees.count(45)
    frame = result.sizes.to_pandas()
    assert frame["all"].iloc[-1] == math.comb(90, 45) // 46
    assert pickle.loads(pickle.dumps(result)).sizes == result.sizes


def test_files_are_written_but_never_over_a_tally():
    tally = pathlib.Path("tally.csv")
    tally.write_bytes(pathlib.Path(TALLY).read_bytes())
    result = talus.pigs.solve(goal=5, policy="policy.csv")
    assert pathlib.Path("policy.csv").read_text().startswith("me,them,turn")
    result.save("plot.svg")
    assert pathlib.Path("plot.svg").read_text().startswith("<svg")
    for write in (lambda: talus.pigs.solve(goal=5, policy=tally), lambda: result.save(tally)):
        with pytest.raises(talus.Error):
            write()
    assert tally.read_bytes() == pathlib.Path(TALLY).read_bytes()


def test_a_dialogue_asks_its_user(monkeypatch, capsys):
    replies = iter(["dot razorback", "hold", "quit"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(replies))
    assert talus.pigs.play(player=["Red", "Blue"]).players["score"] == [5, 0]
    assert "Razorback" in capsys.readouterr().out


def test_the_stubs_accept_good_calls_and_catch_a_wrong_one():
    pathlib.Path("use.py").write_text(
        "import talus\n"
        "wins: float = talus.pigs.solve('tally.csv', goal=50).first_player_wins\n"
        "talus.pigs.compare(lambda turn: turn > 20, 'optimal')\n"
        "talus.judge.show('cave')\n"
        "(talus.Game('*') + 1).mean()\n"
        "talus.pigs.solve(goal='far')\n"
    )
    report = subprocess.run(
        [sys.executable, "-m", "mypy", "use.py"], capture_output=True, text=True
    )
    assert report.stdout.startswith("use.py:6: error"), report.stdout
    assert "Found 1 error" in report.stdout
