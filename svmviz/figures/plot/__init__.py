"""`svmviz.plot`, which is in figure.py."""
