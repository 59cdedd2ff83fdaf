"""Agreement and vote aggregation, on plain arrays."""
