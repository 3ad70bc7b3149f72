"""What a log means: the fold, the audit, records and summaries."""
