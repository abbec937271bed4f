"""The term's gradebook, from its graded folders."""
