"""Compares people's names, however they were typed."""

import re
import unicodedata
from functools import lru_cache


@lru_cache(maxsize=64)  # each name is spelt in several ways, one after the other
def name_words(name: str) -> tuple[str, ...]:
    """In lower case without accents, with "Family, Given" turned round."""
    given_first = " ".join(reversed(name.split(", ", 1)))
    letters = unicodedata.normalize("NFKD", given_first.casefold())
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return tuple(re.findall(r"[^\W_]+", re.sub("['’]", "", bare)))


def names_agree(one: str, other: str) -> bool:
    """Whether one has all the other's words, as with a middle name or another order."""
    words, other_words = set(name_words(one)), set(name_words(other))
    return bool(words and other_words) and (words <= other_words or other_words <= words)


def run_together(name: str) -> list[str]:
    """The name without spaces, starting at each word in turn: one has the family name first."""
    words = name_words(name)
    return ["".join(words[start:] + words[:start]) for start in range(len(words))]
