"""What goes back to the LMS: its gradebook, filled in, and the feedback."""
