"""The plain engine as a program: ``python -m tests.conformance.process_engine [MISTAKE]``."""

import json
import sys

from tests.conformance.plain_engine import engine

answer = engine(*sys.argv[1:])
for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps({"id": request["id"], **answer(request)}), flush=True)
