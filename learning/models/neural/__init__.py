"""The neural models, and the one loop that trains them all."""
