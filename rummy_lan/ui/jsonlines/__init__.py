"""`--json`: a seat for a program in any language. docs/json.md gives the form."""
