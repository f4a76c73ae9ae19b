"""The part of the plane that a plot shows, and grids over it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from svmviz.arrays import Floats, Ints

ALIKE = 5  # ranges within this factor of each other are drawn at one scale
REFINEMENT = 3


@dataclass(frozen=True)
class View:
    axes: Floats  # the grid's places along each axis, one axis a row
    has_one_scale: bool

    @classmethod
    def around(cls, points: Floats, places: int, same_units: bool = True) -> "View":
        low, high = np.nanmin(points, axis=0), np.nanmax(points, axis=0)
        centre, span = (low + high) / 2, high - low
        has_one_scale = same_units and len(span) == 2 and not 0 < ALIKE * span.min() < span.max()
        if has_one_scale:
            span = np.maximum(span, 0.6 * span.max())  # or the plot would be a thin strip
        span = np.where(span > 0, span, 1)
        return cls(np.linspace(centre - 0.6 * span, centre + 0.6 * span, places).T, has_one_scale)

    @property
    def grid(self) -> Floats:
        return np.stack(np.meshgrid(*self.axes), axis=-1).reshape(-1, len(self.axes))

    def regions(self, code_at: Callable[[Floats], Ints]) -> tuple["View", Ints]:
        """A finer view and the class at each of its places, asking again only near a border."""
        places = self.axes.shape[1]
        coarse = code_at(self.grid).reshape(places, places)
        near_border = ndimage.maximum_filter(coarse, 3) != ndimage.minimum_filter(coarse, 3)
        nearest = np.round(np.arange(REFINEMENT * (places - 1) + 1) / REFINEMENT).astype(int)
        ends = self.axes[:, 0], self.axes[:, -1]
        fine = View(np.linspace(*ends, len(nearest)).T, self.has_one_scale)
        codes, unsure = coarse[np.ix_(nearest, nearest)], near_border[np.ix_(nearest, nearest)]
        if unsure.any():
            codes[unsure] = code_at(fine.grid[unsure.ravel()])
        return fine, codes
