"""The static site that `pacgrade publish` writes."""
