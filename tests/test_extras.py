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
