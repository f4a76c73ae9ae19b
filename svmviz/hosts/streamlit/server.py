"""Settings of the whole process, for serving a class from two cores."""

import gc
import warnings
from functools import cache

from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from svmviz.hosts.streamlit.visitor import visitor_language
from svmviz.locale import take_language_from


@cache
def prepare_server() -> None:
    take_language_from(visitor_language)
    # Visitors are the parallelism. BLAS threads on top of them would only fight for the cores.
    threadpool_limits(1)
    # The pages report a step limit themselves.
    warnings.filterwarnings("ignore", category=ConvergenceWarning)
    # Collections need never walk the imported libraries again.
    gc.freeze()
