"""One line of `forca doctor`'s report."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Finding:
    """What was checked and, unless all is well, how to fix it."""

    level: Literal["ok", "warning", "problem"]
    text: str
    fix: str = ""
