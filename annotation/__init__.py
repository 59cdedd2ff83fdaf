"""The Django app: all that touches the database or HTTP."""
