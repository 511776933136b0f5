"""What a plain install brings, and what it can do."""

import json
import shutil
import sys

import pytest

from tests.shipping.helpers import ROOT, fresh_venv, run, uv

PACKAGES = {"flowerrules", "attrs", "cattrs", "wcwidth", "typing_extensions"}


def test_four_packages_come_with_it(plain_python):
    installed = json.loads(uv("pip", "list", "--python", plain_python, "--format=json").stdout)
    assert {each["name"].replace("-", "_") for each in installed} == PACKAGES


def test_all_resolve_as_pure_wheels(wheel, tmp_path):
    pure = ("--only-binary=:all:", "--platform=any")
    run(sys.executable, "-m", "pip", "download", *pure, "--dest", tmp_path, wheel)
    assert {path.name.split("-")[0] for path in tmp_path.glob("*-none-any.whl")} == PACKAGES


def test_the_tutorial_needs_no_extra_before_its_section_on_testing(plain_python, tmp_path):
    tutorial = (ROOT / "docs/tutorial.rst").read_text(encoding="utf-8")
    before, _ = tutorial.split(".. _testing:")
    assert ">>> " in before
    assert "testcode::" not in before, "doctest would skip it"
    (tmp_path / "tutorial.rst").write_text(before, encoding="utf-8")
    run(plain_python, "-W", "error", "-m", "doctest", "tutorial.rst", cwd=tmp_path)


def test_the_game_is_played_saved_drawn_and_rated(expected):
    """The other ways to ship are compared with these results, so they must not be empty."""
    for game in (expected["kota"], expected["bella"]):
        assert game["winners"]
        assert "Zoë" in game["text"]
        pictures = {game[language][0] for language in ("en", "de", "id")}
        assert len(pictures) == 3
        assert all("<svg" in picture for picture in pictures)
    assert len(expected["ratings"]) == 2
    assert expected["clause"].startswith("Das Ende.")
    assert expected["cases"] > 100
    assert "20 games" in expected["playtest"]


def test_requests_is_not_disturbed(wheel, tmp_path):
    python = fresh_venv(tmp_path, wheel, "requests==2.32.*")
    program = "import flowerrules, requests; print(requests.compat.chardet.__name__)"
    assert run(python, "-W", "error", "-c", program).stdout == "charset_normalizer\n"


@pytest.fixture(scope="module")
def git_url(tmp_path_factory):
    """A repository of the working tree, which may have changes that are not committed."""
    folder = tmp_path_factory.mktemp("repository")
    shutil.copytree(ROOT / "src", folder / "src")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", *author, "commit", "--no-gpg-sign", "--message=Test", cwd=folder)
    return f"git+file://localhost{folder}"


def command_after_pip_install(requirement, folder):
    python = fresh_venv(folder, "pip")
    run(python, "-m", "pip", "install", "--no-compile", requirement)
    return python.with_name("flowerrules")


def test_a_git_url_with_cli_gives_the_command(git_url, tmp_path):
    command = command_after_pip_install(f"flowerrules[cli] @ {git_url}", tmp_path)
    assert "Kota Bunga" in run(command, "demo").stdout


def test_a_git_url_without_cli_gives_the_library_and_says_how_to_get_the_command(git_url, tmp_path):
    command = command_after_pip_install(f"flowerrules @ {git_url}", tmp_path)
    python = command.with_name("python")
    run(python, "-c", "from flowerrules import *; to_json(Match.start(kota_bunga.Rules(2)))")
    for start in ([command], [python, "-m", "flowerrules"]):
        (line,) = run(*start, "demo", status=2).stderr.splitlines()
        assert "pip install" in line
        assert "[cli]" in line
