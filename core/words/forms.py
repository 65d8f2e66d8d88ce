"""The file of dictionary forms: what it says of each word, and how it is packed.

It is a NumPy archive with three arrays for each length. Rows are sorted, so each differs little
from the one before, and LZMA packs a form into about two bytes.
"""

import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntFlag
from importlib import resources
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from forca.core.words.rows import Rows


class Tag(IntFlag):
    """How the dictionary comes by a form. One that it reaches in several ways has them all."""

    HEADWORD = 1
    PROPER = 2
    NOUN = 4
    GENDERED = 8
    CONJUGATED = 16
    INFLECTED = 32
    DERIVED = 64
    PREFIXED = 128


@dataclass(frozen=True)
class Forms:
    """The forms of one length, in true spelling, sorted by their folded spelling."""

    words: Rows
    tags: NDArray[np.uint8]
    families: NDArray[np.int32]
    """Forms of one stem share a number, across lengths."""


def write_forms(path: Path, forms: Mapping[int, Forms]) -> None:
    """Write the file. The same forms give the same bytes."""
    with zipfile.ZipFile(path, "w") as archive:
        for length, group in forms.items():
            columns = {
                "words": group.words,
                "tags": group.tags,
                "families": np.diff(group.families, prepend=np.int32(0)),
            }
            for name, column in columns.items():
                member = zipfile.ZipInfo(f"{length}/{name}.npy")
                member.compress_type = zipfile.ZIP_LZMA
                with archive.open(member, "w") as file:
                    np.save(file, column)


def read_forms() -> dict[int, Forms]:
    """The shipped forms, by length."""
    path = resources.files("forca.data") / "lexicon" / "forms.npz"
    with path.open("rb") as file, np.load(file) as archive:
        return {
            length: Forms(
                archive[f"{length}/words"],
                archive[f"{length}/tags"],
                archive[f"{length}/families"].cumsum(dtype=np.int32),
            )
            for length in sorted({int(name.partition("/")[0]) for name in archive.files})
        }
