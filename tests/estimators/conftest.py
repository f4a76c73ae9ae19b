import pytest

STRICT = ("test_warnings.py", "test_awkward_data.py")


def pytest_collection_modifyitems(items):
    """These tests read `status_`. Its warning has tests of its own, in test_warnings.py."""
    ignore = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
    for item in items:
        if item.path.parent.name == "estimators" and item.path.name not in STRICT:
            item.add_marker(ignore)
