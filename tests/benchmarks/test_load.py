"""The load benchmark still runs, at a size where its figures mean nothing."""

import subprocess
import sys

import pytest


def rows_of(table):
    header, _, *rows = (line[2:-2].split(" | ") for line in table.splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.mark.real_redis
def test_simulated_groups_play_and_every_table_is_printed(pytestconfig):
    tiny = "--chats 60 --seconds 0.1 --originals 2 --challenges 1 --baselines lean"
    run = subprocess.run(
        [sys.executable, "-m", "benchmarks.load", *tiny.split()],
        cwd=pytestconfig.rootpath,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    assert "Traceback" not in run.stderr
    taps, store, baselines, *others = map(rows_of, run.stdout.strip().split("\n\n"))
    assert [row["Refused taps"] for row in taps] == ["0"] * 4
    assert all(float(row["Round trips/tap"]) >= 2 for row in store)  # a read and a commit
    assert [len(table) for table in (baselines, *others)] == [3, 1, 2, 1]
