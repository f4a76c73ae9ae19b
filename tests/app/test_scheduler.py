import threading
import time
from types import SimpleNamespace

from svmviz.hosts.streamlit import scheduler


def test_urgent_work_goes_ahead_of_patient_work_that_came_first(monkeypatch):
    monkeypatch.setattr(scheduler, "LONGEST_SLOT", 60)
    line, order, threads = scheduler.Scheduler(), [], []

    def work(name, patience):
        with line.slot(name, patience):
            order.append(name)

    with line.slot("other"):
        for job in (("panels", 60), ("first edit", 0), ("second edit", 0)):
            threads.append(threading.Thread(target=work, args=job, daemon=True))
            threads[-1].start()
            while len(line._waiting) < len(threads):
                time.sleep(0.01)
        assert order == []
    for thread in threads:
        thread.join(30)
    assert order == ["first edit", "second edit", "panels"]


def test_long_work_does_not_hold_up_the_next():
    line, served = scheduler.Scheduler(), threading.Event()

    def work():
        with line.slot("other"):
            served.set()

    with line.slot("other"):
        threading.Thread(target=work, daemon=True).start()
        assert served.wait(30)


def test_other_visitors_work_lengthens_the_rest_and_ones_own_does_not(monkeypatch):
    line, clock = scheduler.Scheduler(), SimpleNamespace(now=1.0)
    monkeypatch.setattr(scheduler, "time", SimpleNamespace(monotonic=lambda: clock.now))
    for _ in range(100):
        with line.slot("busy"):
            clock.now += 0.01
    assert line.rest("busy") == scheduler.SHORTEST_REST
    assert line.rest("other") == scheduler.LONGEST_REST
    clock.now += scheduler.MEMORY
    assert line.rest("other") == scheduler.SHORTEST_REST
