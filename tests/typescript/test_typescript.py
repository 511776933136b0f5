"""Types that json-schema-to-typescript makes of the schemas, under ``tsc --strict``."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.records import written

HERE = Path(__file__).parent
CLIENT = (HERE / "client.ts").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def project(exported, tmp_path_factory):
    folder = tmp_path_factory.mktemp("typescript")
    shutil.copy(HERE / "package.json", folder)
    install = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund"]
    subprocess.run(install, cwd=folder, check=True)
    for name in ("records", "cases"):
        schema = shutil.copy(exported / f"{name}.schema.json", folder)
        generate = [folder / "node_modules/.bin/json2ts", schema, f"{name}.d.ts"]
        subprocess.run(generate, cwd=folder, check=True)
    return folder


def errors(project, source):
    """What the compiler says of a program, which is nothing if it passes."""
    (project / "program.ts").write_text(source, encoding="utf-8")
    options = {"strict": True, "noEmit": True, "target": "es2022", "module": "nodenext"}
    config = {
        "compilerOptions": options | {"types": [], "lib": ["es2022"]},
        "files": ["program.ts"],
    }
    (project / "tsconfig.json").write_text(json.dumps(config))
    tsc = project / "node_modules/.bin/tsc"
    done = subprocess.run([tsc], cwd=project, capture_output=True, text=True)
    assert bool(done.returncode) == bool(done.stdout), done.stderr
    return done.stdout


def without_comments(source):
    return re.sub(r"(?s)/\*.*?\*/|//[^\n]*", "", source)


def holding(records, cases):
    """A program that gives this JSON the generated types."""
    return f"""
        import type {{ FlowerrulesConformanceCases }} from "./cases";
        import type {{ FlowerrulesRecords }} from "./records";
        export const records: FlowerrulesRecords[] = {json.dumps(records, indent=1)};
        export const cases: FlowerrulesConformanceCases = {json.dumps(cases, indent=1)};
    """


def test_the_client_passes_with_no_cast(project):
    assert not re.search(r"\b(as|any|default)\b|!|<\w+>", without_comments(CLIENT))
    assert "@ts-" not in CLIENT
    assert errors(project, CLIENT) == ""


@pytest.mark.parametrize(
    ("right", "wrong", "code"),
    [
        ('case "pass":\n      return "pass";', "", "TS2366"),
        ('case "missed":\n      return `${names[event.seat]} finds nothing`;', "", "TS2366"),
        ("event.path", "event.cards", "TS2339"),
        ("view.hand", "view.hands", "TS2551"),
    ],
    ids=["an action left out", "an event left out", "another event's field", "a secret"],
)
def test_a_planted_fault_fails(project, right, wrong, code):
    assert code in errors(project, CLIENT.replace(right, wrong))


@pytest.mark.parametrize("name", ["records", "cases"])
def test_every_type_is_known_and_has_a_real_name(project, name):
    types = without_comments((project / f"{name}.d.ts").read_text(encoding="utf-8"))
    assert "interface KotaRules {" in types
    assert not re.findall(r"\b(?:unknown|any|[A-Z]\w*\d)\b", types)


def test_real_json_of_every_kind_has_the_generated_types(project):
    assert errors(project, holding(written.records(), written.cases())) == ""


@pytest.mark.parametrize("data", [{"cards": ["1/2"]}, {"type": "pass", "cards": ["1/2"]}])
def test_json_without_a_type_or_with_a_stray_field_does_not(project, data):
    assert "error TS" in errors(project, holding([data], written.cases()))
