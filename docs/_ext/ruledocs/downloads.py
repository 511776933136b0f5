"""Getting Pyodide and the wheels that the site serves. A cache keeps what was downloaded."""

import shutil
import subprocess
import sys
import tarfile
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

PYODIDE = "314.0.8"
_PYODIDES_PYTHON = "3.14"
_NPM_DIGEST = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_PINS = Path(__file__).with_name("wheels.txt")


def copy_pyodide(folder: Path, cache: Path) -> bool:
    """Put Pyodide into ``folder``. Return false if no download with the pinned hash can be had."""
    package = cache / f"pyodide-{PYODIDE}.tgz"
    if not package.exists() and (npm := shutil.which("npm")):
        options = ("--silent", "--fetch-retries=0", "--fetch-timeout=60000")
        command = [npm, "pack", *options, f"pyodide@{PYODIDE}"]
        subprocess.run(command, cwd=cache, capture_output=True, check=False)
    if not package.exists() or sha256(package.read_bytes()).hexdigest() != _NPM_DIGEST:
        package.unlink(missing_ok=True)
        return False
    folder.mkdir(exist_ok=True)
    with tarfile.open(package) as archive:
        for name in _PYODIDE_FILES:
            (folder / name).write_bytes(archive.extractfile(f"package/{name}").read())
    return True


def copy_pinned_wheels(folder: Path, cache: Path) -> None:
    """Put micropip and our dependencies into ``folder``."""
    downloaded = cache / f"wheels-{sha256(_PINS.read_bytes()).hexdigest()[:12]}"
    if not downloaded.exists():
        with TemporaryDirectory(dir=cache) as scratch:  # an interrupted download is not cached
            wheels = Path(scratch, "wheels")
            pure_python = ("--only-binary=:all:", "--platform=any")
            version = f"--python-version={_PYODIDES_PYTHON}"
            _pip("download", *pure_python, version, "--requirement", _PINS, "--dest", wheels)
            wheels.rename(downloaded)
    shutil.copytree(downloaded, folder, dirs_exist_ok=True)


def build_wheel(project: Path, folder: Path) -> None:
    """Build with the hatchling that is installed, since an isolated build would download it."""
    _pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, project)


def _pip(*arguments: str | Path) -> None:
    command = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments]
    subprocess.run(command, check=True)
