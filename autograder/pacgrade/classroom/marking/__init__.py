"""Written questions: the answers, a page to mark each question on, and the sheets of marks."""
