import gc
import threading
import weakref

from motefx.ui.collector import Collector


class Knot:
    def __init__(self):
        self.itself = self


def test_garbage_that_another_thread_makes_is_freed_on_the_ui_thread(qtbot):
    freed_on = []

    def litter():
        for _ in range(5000):
            weakref.finalize(Knot(), lambda: freed_on.append(threading.current_thread()))

    was_automatic, collector = gc.isenabled(), Collector()
    try:
        worker = threading.Thread(target=litter)
        worker.start()
        worker.join()
        qtbot.waitUntil(lambda: len(freed_on) == 5000)
    finally:
        collector.stop()
        if was_automatic:
            gc.enable()
    assert set(freed_on) == {threading.main_thread()}
