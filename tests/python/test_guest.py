"""talus leaves the interpreter working, whatever happens."""

import concurrent.futures
import os
import pathlib
import signal
import subprocess
import sys
import threading

import pytest

import talus


def test_ctrl_c_stops_long_work_while_other_threads_run(monkeypatch):
    under_way = threading.Event()
    monkeypatch.setattr(talus.settings, "progress", lambda stage, fraction: under_way.set())

    def interrupt():
        under_way.wait()
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        talus.toads.census(23)
    assert talus.toads.solve("T.F").outcome == "Fuzzy"


@pytest.mark.parametrize(
    "work",
    [
        lambda: talus.Game("domineering(9x9)"),
        lambda: talus.Ruleset(
            lambda n, side: [n[1:], n[:-1], *(n[:i] + n[i + 1 :] for i in range(len(n)))][
                : 2 * len(n)
            ]
        ).value(tuple(range(60))),
    ],
)
def test_ctrl_c_stops_a_game(work):
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        work()
    assert talus.Game("domineering(2x2)") == talus.Game("+-1")


def test_calls_from_many_threads_agree():
    def work(n):
        game = talus.Game(f"domineering(2x{n % 7 + 1})") + n
        return (
            talus.pigs.solve(goal=20 + n % 5).first_player_wins,
            game.mean(),
            talus.seq.guess([1, 2, 4, 8, 16]).next,
        )

    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(40))) == list(map(work, range(40)))


def test_too_large_a_job_raises_an_error():
    script = """
import resource, talus
resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))
for job in (lambda: talus.toads.census(30), lambda: talus.trees.count(20000).sizes,
            lambda: talus.pigs.solve(players=4, goal=100), lambda: talus.trees.list(19).games):
    try:
        job()
    except talus.Error as refusal:
        print(refusal.kind)
print(talus.Game("1") + 1)
"""
    kinds = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert len(kinds) == 5
    assert set(kinds) <= {"limit", "memory", "2"}


def test_calls_leak_nothing():
    def resident_pages():
        return int(pathlib.Path("/proc/self/statm").read_text().split()[1])

    def call(times):
        for _ in range(times):
            talus.hearts.score("QS")
            (talus.Game("{1|0}") + 1).mean()
            try:
                talus.toads.solve("X")
            except talus.Error as refusal:
                assert refusal.field == "board"

    call(2000)
    before = resident_pages()
    call(33_334)
    assert (resident_pages() - before) * os.sysconf("SC_PAGE_SIZE") < 300_000
