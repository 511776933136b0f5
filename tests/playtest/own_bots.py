"""Bots such as a user might write."""

import ctypes
import os
import sys

from flowerrules import kota_bunga


def last(view, rng):
    return view.legal_actions[-1]


def dodger(view, rng):
    return min(view.legal_actions, key=lambda move: view.face_up[move.square])


def always_passes(view, rng):
    return kota_bunga.Pass() if not view.opening else view.legal_actions[0]


def raises(view, rng):
    return view.legal_actions[0] if view.opening else 1 / 0


def dies(view, rng):
    os._exit(1)


def chatty(view, rng):
    print("hello", flush=True)
    return view.legal_actions[0]


def stuck(view, rng):
    """It holds the interpreter's lock from before it is heard of, so no Python code can end it."""
    libc = ctypes.PyDLL(None)
    libc.system(b"printf stuck >&2")
    sum(range(10**15))


def exits(view, rng):
    sys.exit(0)
