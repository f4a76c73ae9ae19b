import threading
import time

from svmviz.hosts.streamlit import turns


def test_urgent_work_goes_ahead_of_patient_work_that_came_first(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 60)
    line, order, threads = turns.Turns(), [], []

    def work(name, patience):
        with line.take(patience):
            order.append(name)

    with line.take():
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
    line, served = turns.Turns(), threading.Event()

    def work():
        with line.take():
            served.set()

    with line.take():
        threading.Thread(target=work, daemon=True).start()
        assert served.wait(30)
