"""Do the same work on each record, here, in several processes or on a Dask cluster."""

import pickle
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from itertools import chain, islice
from typing import Any, TypeVar

from eventlib.errors import InputError, MissingResourceError
from eventlib.io.records import Entry, Fault, Record

T = TypeVar("T")
CONNECT_SECONDS = 10


def check_workers(jobs: int, scheduler: str | None) -> None:
    if jobs < 1 and jobs != -1:
        raise InputError(f"jobs must be 1 or more, or -1 for every core, not {jobs}")
    if scheduler and jobs != 1:
        raise InputError("give either jobs or a scheduler: a cluster has its own workers")


def map_entries(
    work: Callable[[Record], T],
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
    from joblib import Parallel, delayed, effective_n_jobs

    packed = pickle.dumps(work)  # It holds the model: pack it once, and unpack it once a worker.
    batches = iter(lambda: list(islice(entries, batch_size)), [])
    with _backend(jobs, scheduler), Parallel(return_as="generator", batch_size=1) as parallel:
        # joblib reads ahead without limit when results are taken slowly, as by a pager.
        for first in batches:
            round_ = chain([first], islice(batches, 32 * effective_n_jobs(None)))
            with closing(parallel(delayed(_apply)(packed, batch) for batch in round_)) as results:
                yield from chain.from_iterable(results)


def _apply(packed: bytes, batch: Iterable[Entry | Fault]) -> list[Any]:
    work = _unpack(packed)
    return [entry.apply(work) for entry in batch]


@lru_cache(maxsize=1)
def _unpack(packed: bytes) -> Callable[[Record], Any]:
    return pickle.loads(packed)


@contextmanager
def _backend(jobs: int, scheduler: str | None) -> Iterator[None]:
    from joblib import parallel_config

    with warnings.catch_warnings():
        # Stopping at a bad record leaves batches unused, as it should.
        warnings.filterwarnings("ignore", r"\d+ tasks ", UserWarning, "joblib")
        if scheduler:
            with _connect(scheduler) as client, parallel_config("dask", n_jobs=-1, client=client):
                yield
        else:
            with parallel_config("loky", n_jobs=jobs, inner_max_num_threads=1):
                yield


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
