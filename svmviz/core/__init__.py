"""What a visitor works on: points, tasks, settings, examples and scenes."""
