"""The algebra that homework asks for, exact where it can be."""
