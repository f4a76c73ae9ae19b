"""Not a solver: released pickles look for typed kernels here. See svmviz/formulas."""

from svmviz.formulas.kernels import FeatureMap, FormulaKernel

__all__ = ["FeatureMap", "FormulaKernel"]
