"""`rummy stats`, in words, columns and a chart."""
