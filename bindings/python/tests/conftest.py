import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def cli():
    """Runs the command line, which TENGEN may name, and reads its JSON."""

    def run(*words):
        program = os.environ.get("TENGEN", ROOT / "target/debug/tengen")
        done = subprocess.run([program, *map(str, words)], capture_output=True, text=True, check=True)
        return json.loads(done.stdout) if "--json" in words else done.stdout

    return run
