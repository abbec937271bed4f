"""All that one `pacgrade grade` does before it runs any code."""
