"""`--json`: a seat for a program in any language. docs/json.md gives the form."""

from .talking import run

__all__ = ["run"]
