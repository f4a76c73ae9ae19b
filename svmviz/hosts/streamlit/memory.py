"""Sends freed memory back to the system. glibc would keep it, in a heap for each thread."""

import ctypes
import platform

from svmviz.reading.arrow import pa

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # from malloc.h


def free_large_blocks_at_once() -> None:
    if _GLIBC:
        _GLIBC.mallopt(_MMAP_THRESHOLD, 1 << 20)
        _GLIBC.mallopt(_TRIM_THRESHOLD, 8 << 20)
        pa.set_memory_pool(pa.system_memory_pool())  # in place of a second store of freed blocks


def return_free_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
