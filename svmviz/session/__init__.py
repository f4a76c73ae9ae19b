"""One visitor's work, the changes to it, and how the stage sees it. It knows no host."""

from svmviz.session.session import Session

__all__ = ["Session"]
