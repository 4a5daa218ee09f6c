import sys

from mlviz.cli import main

sys.exit(main())
