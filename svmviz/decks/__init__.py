"""Slides, their files and markup, and the shelf of a visitor's own."""
