from tests.conformance.authoring import files
from tests.traceability.scan import ROOT

for name, text in files():
    (ROOT / "src/flowerrules/conformance/data" / name).write_bytes(text.encode())
