"""A whole store as lines of JSON, out and back in. docs/storage.md describes the format."""

from forca.core.store.backup.lines import BadBackup
from forca.core.store.backup.reading import read_backup
from forca.core.store.backup.transfer import is_empty, restore_backup, write_backup

__all__ = ["BadBackup", "is_empty", "read_backup", "restore_backup", "write_backup"]
