"""Runs the `warfield` program that comes with the package, as the `warfield` command and `python -m warfield`."""

import os
import sys
from pathlib import Path


def main() -> None:
    program = Path(__file__).with_name("bin") / "warfield"
    if not program.exists():
        sys.exit("warfield: this copy of the package was not installed by pip, so it lacks the program")
    os.execv(program, ["warfield", *sys.argv[1:]])


if __name__ == "__main__":
    main()
