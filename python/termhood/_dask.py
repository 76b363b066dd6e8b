"""Runs the library's steps on Dask. A step is a few hundred bytes that name files on shared storage."""

from __future__ import annotations

import logging
import time

from distributed import Client, as_completed

from . import _native
from .errors import ClusterError, Error

# For faults of the storage. Dask itself runs the steps of a lost worker again.
_RETRIES = 2
_log = logging.getLogger("termhood.cluster")


def run_step(step: bytes) -> None:
    _native.run_step(step)


class Cluster:
    def __init__(self, client: Client) -> None:
        self._client = client

    def workers(self) -> int:
        self._check_open()
        return sum(self._client.nthreads().values())

    def run(self, stage: str, steps: list[bytes]) -> None:
        self._check_open()
        started = time.perf_counter()
        key = "termhood_" + stage.lower().replace(" ", "_")
        futures = self._client.map(run_step, steps, key=key, pure=False, retries=_RETRIES)
        try:
            for future in as_completed(futures):
                if future.status not in ("finished", "lost", "pending"):
                    future.result()
                # Its result is on disk, so Dask need not make it again if the worker dies.
                future.release()
        except Error:
            raise
        except Exception as error:
            raise ClusterError(f"the cluster failed at `{stage}`: {error!r}") from error
        finally:
            # Dask drops the steps that nobody waits for.
            for future in futures:
                future.release()
        _log.info("%s: %d steps in %.2f s", stage, len(steps), time.perf_counter() - started)

    def _check_open(self) -> None:
        if self._client.status in ("closing", "closed"):
            raise ClusterError("the Dask client is closed; keep it open until the results are saved")
