"""`graph`: a post read beside what its author and the people around them had posted before it."""
