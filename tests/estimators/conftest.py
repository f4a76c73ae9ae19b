import pytest


def pytest_collection_modifyitems(items):
    """These tests read `status_`. Its warning has tests of its own, in test_warnings.py."""
    ignore = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
    for item in items:
        if item.path.parent.name == "estimators" and item.path.name != "test_warnings.py":
            item.add_marker(ignore)
