"""`python -m chacha11.build`."""

import sys

from chacha11.build.command import main

sys.exit(main())
