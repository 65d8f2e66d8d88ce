"""Everything that faces people: the view, the three adapters and the command line."""
