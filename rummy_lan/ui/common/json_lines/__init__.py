"""The JSON lines of docs/json.md, which `--json` and the browser page both speak."""
