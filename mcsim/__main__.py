"""`python -m mcsim` does what the `mcsim` command does."""

import sys

from mcsim.cli import main

if __name__ == "__main__":
    sys.exit(main())
