"""Redis and SQLite behind one narrow interface."""
