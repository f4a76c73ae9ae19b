"""What a visitor works on: points, tasks, settings, examples and scenes."""

import sys

from svmviz.core import setting_kinds

# A page written from a released recipe imports it by this name.
sys.modules[f"{__name__}.setting"] = setting_kinds
