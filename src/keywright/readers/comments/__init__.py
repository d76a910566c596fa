"""Articles with their comments, as words and phrases."""
