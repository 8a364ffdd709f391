import sys

from playout._cli import main

sys.exit(main())
