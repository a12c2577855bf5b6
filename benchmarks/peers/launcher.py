"""Runs this checkout's command line, or the launcher that the variable CASCADE4J names."""

import os
import subprocess
import sys
from pathlib import Path

LAUNCHER = os.environ.get("CASCADE4J", str(Path(__file__).resolve().parents[2] / "cascade4j"))


def cascade4j(*arguments: object) -> None:
    """Ends the script with the command's message if it fails."""
    run = subprocess.run([LAUNCHER, *map(str, arguments)], capture_output=True, text=True)
    if run.returncode != 0:
        sys.exit(run.stderr)
