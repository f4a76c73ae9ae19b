from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from svmviz.hosts.streamlit import visitor as module


def test_a_run_keeps_its_language_while_a_newer_run_of_the_same_visitor_changes_it(monkeypatch):
    monkeypatch.setattr(module, "st", SimpleNamespace(session_state={}))
    monkeypatch.setattr(module, "get_script_run_ctx", lambda **_: True)
    older, newer, later = (ThreadPoolExecutor(1) for _ in range(3))
    older.submit(module.speak, "en").result()
    newer.submit(module.speak, "zh").result()
    spoken = [run.submit(module.visitor_language).result() for run in (older, newer, later)]
    assert spoken == ["en", "zh", "zh"]
