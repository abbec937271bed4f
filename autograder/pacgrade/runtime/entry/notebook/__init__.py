"""The `%check` command of a student's notebook."""
