"""Typed kernels and numbers, which are parsed and never run as code."""
