"""All that ships in the zips, besides `kit`. It runs on Python 3.10, with no package."""
