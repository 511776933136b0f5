from tools import ROOT
from tools.cases import files

for name, text in files():
    (ROOT / "src/flowerrules/conformance/data" / name).write_bytes(text.encode())
