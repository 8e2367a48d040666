"""``python -m eventlib``."""

import sys

from eventlib.cli import main

if __name__ == "__main__":
    sys.exit(main())
