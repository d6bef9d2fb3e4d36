"""Runs jobs on a background thread, so that no control waits for them."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import partial
from time import perf_counter
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

Checkpoint = Callable[[], None]
"""A job calls this often. It raises `CancelledError` once the job is no longer wanted."""
_Result = TypeVar("_Result")
_OnError = Callable[[Exception], None] | None

_GRACE_SECONDS = 0.3
"""A replaced job may run this long in all. Otherwise a drag would cancel every one of its jobs."""


@dataclass
class _Job:
    then: Callable[[Any], None]
    on_error: _OnError
    future: Future[Any] = field(init=False)
    is_replaced: bool = False
    is_canceled: bool = False

    def run(self, work: Callable[[Checkpoint], Any]) -> Any:
        deadline = perf_counter() + _GRACE_SECONDS

        def checkpoint() -> None:
            if self.is_canceled or (self.is_replaced and perf_counter() > deadline):
                self.is_canceled = True
                raise CancelledError

        checkpoint()
        return work(checkpoint)

    def deliver(self) -> None:
        error = self.future.exception()
        if self.on_error and isinstance(error, Exception):
            self.on_error(error)
        else:
            self.then(self.future.result())


class Worker(QObject):
    """A background thread that runs cancellable jobs in order.

    Each result, or exception, arrives on the thread that owns the worker. Closing or destroying a
    worker blocks until its running job reaches a checkpoint.
    """

    delivered = Signal()
    """A job's result or exception has been handed over."""
    _job_ended = Signal()

    def __init__(self, name: str, parent: QObject | None) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, name)
        self._jobs: deque[_Job] = deque()
        self._is_closed = False
        self._job_ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self.destroyed.connect(partial(_stop, self._thread, self._jobs))

    @property
    def is_busy(self) -> bool:
        """Whether a result is still to arrive."""
        return any(not job.is_canceled for job in self._jobs)

    def submit(
        self,
        work: Callable[[Checkpoint], _Result],
        then: Callable[[_Result], None],
        on_error: _OnError = None,
    ) -> None:
        """Runs `work` after the earlier jobs, and passes its result to `then`.

        An exception is passed to `on_error` instead or, without that, raised again.
        """
        if not self._is_closed:
            job = _Job(then, on_error)
            job.future = self._thread.submit(job.run, work)
            self._jobs.append(job)
            job.future.add_done_callback(lambda _: self._announce(job))

    def replace(
        self,
        work: Callable[[Checkpoint], _Result],
        then: Callable[[_Result], None],
        on_error: _OnError = None,
    ) -> None:
        """Like `submit`, but drops the jobs that wait, and stops the running one if it is long."""
        for job in self._jobs:
            job.is_replaced = True
            if job.future.cancel():
                job.is_canceled = True
        self.submit(work, then, on_error)

    def cancel(self) -> None:
        """Stops every job. None of their results will arrive."""
        _cancel(self._jobs)

    def wait(self, timeout: float | None = None) -> None:
        """Blocks until every result has arrived, or one has not come in `timeout` seconds."""
        while self._jobs and wait([self._jobs[0].future], timeout).done:
            self._deliver()

    def close(self) -> None:
        """Cancels every job, waits for the thread to end, and ignores later jobs."""
        self._is_closed = True
        _stop(self._thread, self._jobs)

    def _announce(self, job: _Job) -> None:
        """Called as a job ends, on any thread. A canceled job's worker may be gone by then."""
        if not job.is_canceled:
            self._job_ended.emit()

    def _deliver(self) -> None:
        """Hands over the oldest result. Each has its own signal, so painting goes on between."""
        while self._jobs and self._jobs[0].is_canceled:
            self._jobs.popleft()
        if self._jobs and self._jobs[0].future.done():
            job = self._jobs.popleft()
            if not job.is_canceled:  # it may have stopped itself since the loop above
                job.deliver()
                self.delivered.emit()


def _cancel(jobs: deque[_Job]) -> None:
    while jobs:
        jobs.pop().is_canceled = True


def _stop(thread: ThreadPoolExecutor, jobs: deque[_Job], *_: object) -> None:
    _cancel(jobs)
    thread.shutdown()
