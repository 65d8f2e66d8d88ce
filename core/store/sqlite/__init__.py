"""The embedded store: one SQLite file, which several processes may share."""

from forca.core.store.sqlite.store import SqliteStore

__all__ = ["SqliteStore"]
