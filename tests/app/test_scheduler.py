import threading
import time

from svmviz.hosts.streamlit import scheduler


def test_urgent_work_goes_ahead_of_patient_work_that_came_first(monkeypatch):
    monkeypatch.setattr(scheduler, "LONGEST_SLOT", 60)
    line, order, threads = scheduler.Scheduler(), [], []

    def work(name, patience):
        with line.slot(patience):
            order.append(name)

    with line.slot():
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
        with line.slot():
            served.set()

    with line.slot():
        threading.Thread(target=work, daemon=True).start()
        assert served.wait(30)
