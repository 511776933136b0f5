"""Ctrl-C gives the report so far, wherever it lands."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from flowerrules import kota_bunga as kota
from flowerrules.bots import random_bot
from flowerrules.playtest import run
from flowerrules.playtest.interrupts import interrupts_postponed

# Sends itself Ctrl-C just after one of the named methods has taken a lock.
INTERRUPTED_UNDER_A_LOCK = """
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext

from flowerrules import kota_bunga as kota
from flowerrules.bots import random_bot
from flowerrules.playtest import run

pool, *methods = sys.argv[1:]

def pool_is_running():
    return len(threading.enumerate()) > 1

def interrupt(frame, event, argument):
    has_taken_lock = event == "c_return" and frame.f_code is threading.Condition.__enter__.__code__
    if has_taken_lock and frame.f_back.f_code.co_qualname in methods and pool_is_running():
        sys.setprofile(None)
        signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
with ProcessPoolExecutor(2) if pool == "given" else nullcontext() as executor:
    sys.setprofile(interrupt)
    report = run(kota.Rules(2), random_bot, games=100, workers=2, executor=executor)
print(report.interrupted)
"""


@pytest.fixture
def ctrl_c_raises():
    """A test run that was started in the background ignores Ctrl-C."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("pool", ["own", "given"])
@pytest.mark.parametrize("methods", ["Queue.put", "Future.add_done_callback Future.result"])
def test_ctrl_c_under_a_lock_of_the_pool_does_not_hang_it(pool, methods):
    command = [sys.executable, "-c", INTERRUPTED_UNDER_A_LOCK, pool, *methods.split()]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=300, check=True)
    assert done.stdout == "True\n"


@pytest.mark.usefixtures("ctrl_c_raises")
def test_the_first_ctrl_c_waits_and_the_second_does_not():
    survived = []

    def press_twice():
        for press in (1, 2):
            signal.raise_signal(signal.SIGINT)
            survived.append(press)

    with pytest.raises(KeyboardInterrupt), interrupts_postponed():
        press_twice()
    assert survived == [1]
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_a_playtest_runs_outside_the_main_thread():
    with ThreadPoolExecutor(1) as thread:
        report = thread.submit(run, kota.Rules(2), random_bot, games=4, workers=1).result()
    assert report.games == 4
