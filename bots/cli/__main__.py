"""Lets `python -m forca.bots.cli` stand in for `forca`."""

from forca.bots.cli import main

raise SystemExit(main())
