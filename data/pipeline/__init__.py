"""The steps that turn registry packages into spelt's training data."""
