"""Do the same work on each record, here, in several processes or on a Dask cluster."""

import logging
import pickle
import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import ExitStack, closing, contextmanager
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Any, TypeVar

from eventlib.errors import InputError, MissingResourceError
from eventlib.news.read.entries import Entry, Fault

T = TypeVar("T")
CONNECT_SECONDS = 10

_Job = Callable[[], list[Any]]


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
    packed = pickle.dumps(work)  # It holds the model: pack it once, and unpack it once a worker.
    batches = iter(lambda: list(islice(entries, batch_size)), [])
    to_do = (partial(_apply, packed, batch) for batch in batches)
    with closing(_on_cluster(to_do, scheduler) if scheduler else _on_cores(to_do, jobs)) as results:
        yield from chain.from_iterable(results)


def _apply(packed: bytes, batch: Iterable[Entry | Fault]) -> list[Any]:
    work = _unpack(packed)
    return [entry.apply(work) for entry in batch]


@lru_cache(maxsize=1)
def _unpack(packed: bytes) -> Callable[[Any], Any]:
    return pickle.loads(packed)


def _on_cores(to_do: Iterator[_Job], jobs: int) -> Generator[list[Any], None, None]:
    from joblib import Parallel, delayed, effective_n_jobs, parallel_config

    try:
        with (
            warnings.catch_warnings(),
            parallel_config("loky", n_jobs=jobs, inner_max_num_threads=1),
            Parallel(return_as="generator", batch_size=1) as parallel,
            ExitStack() as stack,
        ):
            # Stopping at a bad record leaves batches unused, as it should.
            warnings.filterwarnings("ignore", r"\d+ tasks ", UserWarning, "joblib")
            with _holding_back_ctrl_c():
                # The first job starts every worker.
                started = stack.enter_context(closing(parallel([delayed(int)()])))
            list(started)
            # joblib reads ahead without limit when results are taken slowly, as by a pager.
            for first in to_do:
                round_ = chain([first], islice(to_do, 32 * effective_n_jobs(None)))
                with closing(parallel(delayed(job)() for job in round_)) as results:
                    yield from results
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


def _on_cluster(to_do: Iterator[_Job], scheduler: str) -> Generator[list[Any], None, None]:
    """Dask's own futures, since joblib's backend waits for ever once the workers are gone."""
    with _connected(scheduler) as client:
        pending: deque[Any] = deque()
        while True:
            room = max(4 * _threads(client, scheduler) - len(pending), 0)
            for job in islice(to_do, room):
                with _losses_named(client, scheduler):
                    pending.append(client.submit(job, pure=False))
            if not pending:
                return
            with _losses_named(client, scheduler):
                if not _is_done(pending[0]):
                    continue
                fault = pending[0].exception()
                result = None if fault else pending.popleft().result()
            if result is None:
                raise _worker_fault(fault, scheduler)
            yield result


def _is_done(future: Any) -> bool:
    try:
        future.exception(timeout=1)
    except TimeoutError:
        return False
    return True


def _worker_fault(fault: BaseException, scheduler: str) -> BaseException:
    from distributed import KilledWorker

    if isinstance(fault, KilledWorker):
        return MissingResourceError(
            f"the workers of {scheduler!r} keep dying on one batch, most likely for want of memory"
        )
    return fault


def _threads(client: Any, scheduler: str) -> int:
    """The cluster's threads. It is given a while to replace the workers that it has lost."""
    deadline = time.monotonic() + CONNECT_SECONDS
    while time.monotonic() < deadline:
        with _losses_named(client, scheduler):
            if client.status != "running":
                raise ConnectionError
            threads = client.sync(client.scheduler.ncores, callback_timeout=3 * CONNECT_SECONDS)
        if threads:
            return sum(threads.values())
        time.sleep(0.1)
    raise MissingResourceError(
        f"the Dask scheduler at {scheduler!r} has lost every worker, "
        f"and none came back in {CONNECT_SECONDS} seconds"
    )


@contextmanager
def _losses_named(client: Any, scheduler: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # What a closed client raises varies with Dask's version.
        if client.status == "running" and not isinstance(error, OSError | CancelledError):
            raise
        raise MissingResourceError(
            f"the connection to the Dask scheduler at {scheduler!r} was lost"
        ) from error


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
