"""Workers that are lost or interrupted. Every cluster is this test's own, on the loopback."""

import os
import signal
import subprocess
import sys

import pytest

from eventlib import MissingResourceError
from eventlib.news.commands import workers
from eventlib.news.read.entries import Entry


def run(work, items, jobs=1, scheduler=None):
    entries = (Entry("here", item) for item in items)
    return workers.map_entries(work, entries, batch_size=1, jobs=jobs, scheduler=scheduler)


def test_a_worker_that_dies_is_one_clear_error_and_the_next_run_works():
    with pytest.raises(MissingResourceError, match="worker process died"):
        list(run(os._exit, [9], jobs=2))
    assert list(run(str, range(99), jobs=2)) == [*map(str, range(99))]


def test_ctrl_c_is_put_off_and_never_reaches_a_new_process():
    code = "import signal; signal.raise_signal(signal.SIGINT); print('unharmed')"
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt), workers._holding_back_ctrl_c():
            os.kill(os.getpid(), signal.SIGINT)
            said = subprocess.check_output([sys.executable, "-c", code], text=True)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert said == "unharmed\n"


@pytest.fixture
def cluster():
    distributed = pytest.importorskip("distributed")
    from dask import config

    # Closing a cluster waits this long for a scheduler that is gone.
    with (
        config.set({"distributed.comm.timeouts.connect": "3s"}),
        distributed.LocalCluster(
            n_workers=1,
            threads_per_worker=1,
            processes=False,
            protocol="tcp",
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
        ) as local,
    ):
        yield local


@pytest.mark.parametrize("lost", ["every worker", "connection"])
def test_a_lost_cluster_is_one_clear_error(cluster, monkeypatch, lost):
    results = run(str, range(100), scheduler=cluster.scheduler_address)
    assert next(results) == "0"
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 1)
    cluster.sync(cluster.workers[0].close)
    if lost == "connection":
        cluster.sync(cluster.scheduler.close)
    with pytest.raises(MissingResourceError, match=lost):
        list(results)


def test_an_error_of_the_work_itself_is_not_blamed_on_the_cluster(cluster, tmp_path):
    with pytest.raises(FileNotFoundError):
        list(run(os.stat, [tmp_path / "gone"], scheduler=cluster.scheduler_address))


def test_a_cluster_gives_the_outcomes_in_order(cluster):
    assert list(run(str, range(70), scheduler=cluster.scheduler_address)) == [*map(str, range(70))]
