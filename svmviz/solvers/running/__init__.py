"""What surrounds a run and is no part of the lecture: recording, budgets and overflow."""
