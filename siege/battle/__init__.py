"""One DBA battle."""
