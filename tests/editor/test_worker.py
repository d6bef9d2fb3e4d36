from threading import Event

import pytest
from PySide6.QtCore import QObject
from shiboken6 import delete

from motefx.editor.worker import Worker


@pytest.fixture
def worker(qapp):
    owner = QObject()
    yield Worker("test", owner)
    delete(owner)


def test_an_exception_goes_to_its_handler_and_the_next_job_runs(worker):
    results, errors = [], []
    worker.submit(lambda _: 1 / 0, results.append, errors.append)
    worker.submit(lambda _: "next", results.append, errors.append)
    worker.wait()
    assert (results, [type(error) for error in errors]) == (["next"], [ZeroDivisionError])


def test_a_job_that_gives_way_to_a_newer_one_is_not_an_error(worker):
    results, errors, began = [], [], Event()

    def endless(checkpoint):
        began.set()
        while True:
            checkpoint()

    worker.submit(endless, results.append, errors.append)
    assert began.wait(20)
    worker.replace(lambda _: "dropped", results.append, errors.append)
    worker.replace(lambda _: "newest", results.append, errors.append)
    worker.wait()
    assert (results[-1], errors) == ("newest", [])


def test_a_wait_can_be_given_up_and_the_result_still_arrives(worker, qtbot):
    results, gate = [], Event()
    worker.submit(lambda _: gate.wait(20), results.append)
    worker.wait(0.01)
    assert worker.is_busy and not results
    with qtbot.waitSignal(worker.delivered):
        gate.set()
    assert results == [True]
