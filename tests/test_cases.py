"""Worked cases, from tests/cases or from the folder that THRONG_CASES names."""

import json
import os
from importlib import import_module
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("THRONG_CASES") or Path(__file__).parent / "cases")
CASES = [
    pytest.param(path.stem, case, id=f"{path.stem}-{number}")
    for path in sorted(FOLDER.glob("*.json"))
    for number, case in enumerate(json.loads(path.read_text(encoding="utf-8")))
]


def test_there_are_cases():
    assert CASES, f"No cases in {FOLDER}"


@pytest.mark.parametrize(("stem", "case"), CASES)
def test_case(stem, case):
    assert import_module(f"tests.case_runners.{stem}").run(case) == case["expect"]
