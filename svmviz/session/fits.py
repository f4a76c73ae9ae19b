"""The latest fit of a session, kept until its points or its settings change."""

import threading

# Large fits run one at a time, which bounds their memory and leaves a core for everyone else.
LARGE_WORK = threading.RLock()
