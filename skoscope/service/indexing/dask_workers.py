"""The same batches on a Dask cluster, whose workers read the corpus's Parquet file themselves."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from skoscope.errors import InputError
from skoscope.model.extras import require_extra
from skoscope.model.wording import listed
from skoscope.service.indexing.batches import Pool, Work

_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 60
_AHEAD_PER_THREAD = 4


@contextmanager
def cluster_pool(work: Work, address: str) -> Iterator[Pool]:
    with _connected(address) as client:
        from distributed import KilledWorker

        try:
            _require_workers(client, address, work.batches.path)
            [sent] = client.scatter([work], broadcast=True, hash=False)
            threads = sum(client.nthreads().values())
            yield Pool(client.get_executor(pure=False), sent, _AHEAD_PER_THREAD * threads)
        except (CancelledError, KilledWorker, OSError) as error:
            # The client would log its attempts to reconnect with a traceback.
            logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
            raise InputError(
                f"The cluster at {address} lost its scheduler or its workers. The finished "
                "batches are kept: run the command again to go on."
            ) from error


def _connected(address: str) -> Any:
    require_extra("dask")
    from distributed import Client

    connect: Any = Client
    try:
        return connect(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f'No Dask scheduler answers at "{address}". Start one with `dask scheduler`, and give '
            "its address, such as tcp://127.0.0.1:8786."
        ) from error


def _require_workers(client: Any, address: str, corpus: Path) -> None:
    from distributed.exceptions import WorkerStartTimeoutError

    try:
        client.wait_for_workers(1, _SECONDS_FOR_A_WORKER)
    except WorkerStartTimeoutError:
        raise InputError(
            f"The scheduler has no workers. Start some with: dask worker {address}"
        ) from None
    for check, argument, fault in (
        (find_spec, "skoscope", "has no Skoscope. Install it there"),
        (Path.exists, corpus, f"cannot read {corpus}. Mount the workspace there at the same path"),
    ):
        if unfit := [worker for worker, fit in client.run(check, argument).items() if not fit]:
            raise InputError(f"The worker at {listed(unfit)} {fault}.")
