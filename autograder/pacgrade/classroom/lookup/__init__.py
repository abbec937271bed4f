"""Finds one student in a graded folder, without the zip, and changes nothing."""
