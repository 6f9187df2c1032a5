"""The exit statuses."""

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130
