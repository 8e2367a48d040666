"""Workers that are lost or interrupted. Every cluster is this test's own, on the loopback."""

import os
import signal
import subprocess
import sys

import pytest

from eventlib import MissingResourceError
from eventlib.news.commands import workers


def test_a_worker_that_dies_is_one_clear_error_and_the_next_run_works():
    with pytest.raises(MissingResourceError, match="worker process died"):
        list(workers._on_cores(iter([lambda: os._exit(9)]), 2))
    assert list(workers._on_cores(iter([lambda: [9]]), 2)) == [[9]]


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
    results = workers._on_cluster(iter([list] * 100), cluster.scheduler_address)
    assert next(results) == []
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 1)
    cluster.sync(cluster.workers[0].close)
    if lost == "connection":
        cluster.sync(cluster.scheduler.close)
    with pytest.raises(MissingResourceError, match=lost):
        list(results)


def test_an_error_of_the_work_itself_is_not_blamed_on_the_cluster(cluster, tmp_path):
    with pytest.raises(FileNotFoundError):
        list(workers._on_cluster(iter([(tmp_path / "gone").read_text]), cluster.scheduler_address))
