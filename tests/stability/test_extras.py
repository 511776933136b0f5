import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("module", "missing", "extra"),
    [
        ("testing", "hypothesis", "testing"),
        ("playtest.charts", "matplotlib", "plot"),
        ("adapters.pettingzoo", "gymnasium", "pettingzoo"),
        ("adapters.openspiel", "pyspiel", "openspiel"),
    ],
)
def test_a_missing_extra_says_what_to_install(module, missing, extra):
    code = f"import sys; sys.modules[{missing!r}] = None; import flowerrules.{module}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stderr.rstrip().endswith(f'run: pip install ".[{extra}]"')


def without(packages, code):
    """Run code where these packages seem not to be installed."""
    hiding = f"import sys; sys.modules.update(dict.fromkeys({packages!r}))\n"
    return subprocess.run([sys.executable, "-c", hiding + code], capture_output=True, text=True)


@pytest.mark.parametrize("missing", ["click", "chardet", "filelock"])
def test_without_its_extra_the_command_prints_one_line_and_exits_2(missing):
    done = without([missing], "from flowerrules.__main__ import main; main()")
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert line.endswith('run: pip install ".[cli]"')


PLAYTEST = """
from concurrent.futures import ThreadPoolExecutor
from flowerrules import InvalidSetupError, bots, kota_bunga, playtest
def report(**options):
    return playtest.run(kota_bunga.Rules(2), bots.random_bot, games=20, **options)
assert report() == report(workers=1) == report(executor=ThreadPoolExecutor(2), workers=2)
assert "flowerrules.playtest.processes" not in sys.modules
try:
    report(workers=2)
except InvalidSetupError as error:
    print(error)
"""


@pytest.mark.parametrize(
    ("missing", "first", "cause"),
    [
        (["loky", "psutil", "click", "filelock"], "", 'pip install ".[playtest]"'),
        ([], "sys.frozen = True", "this frozen program"),
    ],
)
def test_a_playtest_stays_in_one_process_where_it_must(missing, first, cause):
    done = without(missing, first + PLAYTEST)
    assert (done.returncode, done.stderr) == (0, "")
    assert cause in done.stdout
