"""Just past each stated limit, the refusal is quick, names the limit and changes nothing."""

import json
import re

import pytest

from tests.capped import run_module
from tests.limits.cases import CASES

PATIENCE = 20
"""Seconds of processor time, which must cover compiling."""


@pytest.fixture(scope="module")
def outcomes():
    lines = run_module("tests.limits.cases", seconds=400).splitlines()
    return {name: rest for name, *rest in map(json.loads, lines)}


@pytest.mark.parametrize("expected", CASES)
def test_input_past_a_limit_is_refused(outcomes, expected):
    message, seconds, unchanged = outcomes[expected]
    assert re.search(expected, message)
    assert len(message) < 500
    assert seconds < PATIENCE
    assert unchanged
