"""The stage with no server: fits made beforehand, and the follower for a solver."""

from svmviz.hosts.offline.files import offline_deck, offline_page

__all__ = ["offline_deck", "offline_page"]
