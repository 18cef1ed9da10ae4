"""Keeps glibc from holding on to the room that pictures have left."""

import ctypes
import gc
import platform

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # of malloc.h
_MAPPED_FROM = 1 << 20  # bytes


def return_large_blocks() -> None:
    """By default, the first large block to be freed sends all later ones to the heap, for good."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, _MAPPED_FROM)
        mallopt(_M_ARENA_MAX, 1)  # Or each thread keeps a heap of its own.


def collect() -> None:
    """Free all garbage, and give back the gaps that it leaves. It takes a frame or two."""
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
