"""Support vector machines that show their work. Only the names in `__all__` are promised."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from svmviz.core.errors import DataError
    from svmviz.estimators.kernel_perceptron import KernelPerceptron
    from svmviz.estimators.kernel_svm import KernelSVM
    from svmviz.estimators.kernel_svr import KernelSVR
    from svmviz.estimators.linear_svm import LinearSVM
    from svmviz.estimators.nu_svm import NuSVM
    from svmviz.estimators.one_class_svm import OneClassSVM
    from svmviz.estimators.perceptron import Perceptron
    from svmviz.estimators.rank_svm import RankSVM
    from svmviz.figures.plot.figure import plot
    from svmviz.formulas.kernels import formula_kernel
    from svmviz.hosts.notebook import playground
    from svmviz.reading import read_points

__all__ = [
    "DataError",
    "KernelPerceptron",
    "KernelSVM",
    "KernelSVR",
    "LinearSVM",
    "NuSVM",
    "OneClassSVM",
    "Perceptron",
    "RankSVM",
    "formula_kernel",
    "playground",
    "plot",
    "read_points",
]

# Imported on first use, so that a page never waits for a library that it does not need.
_HOMES = {
    "DataError": "core.errors",
    "KernelPerceptron": "estimators.kernel_perceptron",
    "KernelSVM": "estimators.kernel_svm",
    "KernelSVR": "estimators.kernel_svr",
    "LinearSVM": "estimators.linear_svm",
    "NuSVM": "estimators.nu_svm",
    "OneClassSVM": "estimators.one_class_svm",
    "Perceptron": "estimators.perceptron",
    "RankSVM": "estimators.rank_svm",
    "formula_kernel": "formulas.kernels",
    "playground": "hosts.notebook",
    "plot": "figures.plot.figure",
    "read_points": "reading",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'svmviz' has no attribute {name!r}")
    return getattr(import_module(f"svmviz.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
