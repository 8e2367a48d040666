"""Do the same work on each record, here, in several processes or on a Dask cluster."""

import logging
import pickle
import signal
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import lru_cache
from itertools import chain, islice
from typing import Any, TypeVar

from eventlib.errors import InputError, MissingResourceError
from eventlib.news.read.entries import Entry, Fault

T = TypeVar("T")
CONNECT_SECONDS = 10
_BATCHES_A_WORKER = 32
"""So many are handed over at a time: joblib reads on without limit while results wait."""


def check_workers(jobs: int, scheduler: str | None) -> None:
    if jobs < 1 and jobs != -1:
        raise InputError(f"jobs must be 1 or more, or -1 for every core, not {jobs}")
    if scheduler and jobs != 1:
        raise InputError("give either jobs or a scheduler: a cluster has its own workers")


def map_entries(
    work: Callable[[Any], T],
    entries: Iterator[Entry | Fault],
    *,
    batch_size: int,
    jobs: int,
    scheduler: str | None,
) -> Generator[T | Fault, None, None]:
    """Outcomes in the input's order. Only a few batches a worker are in memory at a time."""
    if jobs == 1 and not scheduler:
        yield from (entry.apply(work) for entry in entries)
        return
    from joblib import delayed, effective_n_jobs

    packed = pickle.dumps(work)  # It holds the model: pack it once, and unpack it once a worker.
    batches = iter(lambda: list(islice(entries, batch_size)), [])
    with _on_cluster(scheduler) if scheduler else _on_cores(jobs) as parallel:
        room = _BATCHES_A_WORKER * effective_n_jobs(None)
        for first in batches:
            some = [first, *islice(batches, room)]
            with closing(parallel(delayed(_apply)(packed, batch) for batch in some)) as results:
                yield from chain.from_iterable(results)


def _apply(packed: bytes, batch: Iterable[Entry | Fault]) -> list[Any]:
    work = _unpack(packed)
    return [entry.apply(work) for entry in batch]


@lru_cache(maxsize=1)
def _unpack(packed: bytes) -> Callable[[Any], Any]:
    return pickle.loads(packed)


@contextmanager
def _parallel(backend: str, **settings: Any) -> Iterator[Any]:
    from joblib import Parallel, parallel_config

    with (
        warnings.catch_warnings(),
        parallel_config(backend, **settings),
        Parallel(return_as="generator", batch_size=1) as parallel,
    ):
        # Stopping at a bad record leaves batches unused, as it should.
        warnings.filterwarnings("ignore", r"\d+ tasks ", UserWarning, "joblib")
        yield parallel


@contextmanager
def _on_cores(jobs: int) -> Iterator[Any]:
    from joblib import delayed

    try:
        with (
            _parallel("loky", n_jobs=jobs, inner_max_num_threads=1) as parallel,
            ExitStack() as stack,
        ):
            with _holding_back_ctrl_c():
                # The first job starts every worker.
                started = stack.enter_context(closing(parallel([delayed(int)()])))
            list(started)
            yield parallel
    except BrokenExecutor as error:
        raise MissingResourceError(
            "a worker process died, most likely killed for want of memory: try fewer jobs"
        ) from error


@contextmanager
def _holding_back_ctrl_c() -> Iterator[None]:
    """Put off Ctrl-C until the block ends. Processes that start in it never receive one.

    A terminal sends it to every process, and each worker would print a traceback of its own.
    """
    is_main = threading.current_thread() is threading.main_thread()
    if not (is_main and hasattr(signal, "pthread_sigmask") and signal.getsignal(signal.SIGINT)):
        yield
        return
    from multiprocessing import resource_tracker

    pressed = []
    handler = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        # If it started later, the resource tracker would unblock SIGINT for the workers.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
        signal.signal(signal.SIGINT, handler)
        if pressed:
            signal.raise_signal(signal.SIGINT)


@contextmanager
def _on_cluster(scheduler: str) -> Iterator[Any]:
    with _connected(scheduler) as client, _watched(client) as is_deserted:
        from distributed import KilledWorker

        try:
            with _parallel("dask", n_jobs=-1, client=client) as parallel:
                yield parallel
        except KilledWorker as error:
            cause = "keep dying on one batch, most likely for want of memory"
            raise MissingResourceError(f"the workers of {scheduler!r} {cause}") from error
        except Exception as error:  # What a closed client raises varies with Dask's version.
            if client.status == "running" and not isinstance(error, CancelledError):
                raise
            cause = f"the connection to the Dask scheduler at {scheduler!r} was lost"
            if is_deserted.is_set():
                cause = (
                    f"the Dask scheduler at {scheduler!r} has lost every worker, "
                    f"and none came back in {CONNECT_SECONDS} seconds"
                )
            raise MissingResourceError(cause) from error


@contextmanager
def _watched(client: Any) -> Iterator[threading.Event]:
    """Close the client once its cluster has had no worker for a while, or joblib waits for ever."""
    is_done, is_deserted = threading.Event(), threading.Event()

    def watch() -> None:
        last_seen = time.monotonic()
        with suppress(Exception):  # With the connection lost, the work fails by itself.
            while not is_done.wait(1):
                if client.nthreads():
                    last_seen = time.monotonic()
                elif time.monotonic() - last_seen > CONNECT_SECONDS:
                    is_deserted.set()
                    client.close()

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield is_deserted
    finally:
        is_done.set()


@contextmanager
def _connected(scheduler: str) -> Iterator[Any]:
    client = _connect(scheduler)
    # The client logs a traceback for each attempt to reconnect. Our error says it once.
    log = logging.getLogger("distributed.client")
    level = log.level
    log.setLevel(logging.CRITICAL)
    try:
        with client:
            yield client
    finally:
        log.setLevel(level)


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise MissingResourceError(
            "a scheduler needs Dask: run `pip install distributed`"
        ) from error
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {scheduler!r}: {error}") from error
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError as error:
        client.close()
        raise InputError(f"the Dask scheduler at {scheduler!r} has no workers") from error
    return client
