#!/usr/bin/env python
"""The `goldloop` command, for a checkout that has not been installed."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent / "platform"))
    from goldloop.cli import main

    main()
