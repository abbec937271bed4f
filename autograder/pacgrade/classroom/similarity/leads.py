"""Submissions that are alike, as leads for a person."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pacgrade.classroom.digests import digest, digest_of_files
from pacgrade.classroom.folder.store import Store
from pacgrade.classroom.intake.ledger import Ledger, Upload, stored_contents
from pacgrade.classroom.similarity.fingerprints import Lines, fingerprints
from pacgrade.classroom.similarity.pairs import MIN_SHARED, find_pairs
from pacgrade.classroom.similarity.passages import Passage, passages_of
from pacgrade.classroom.similarity.rings import find_rings
from pacgrade.classroom.similarity.source_text import text_of
from pacgrade.runtime.formats.bundle import Bundle


@dataclass
class Lead:
    """A ring, whose first file stands against all its others; or the first files of two rings."""

    percent: int  # in a ring, the least
    sides: list[list[str]]  # two lists of uploads' keys
    is_ring: bool = False

    @property
    def compared(self) -> list[str]:
        """The uploads that the first was compared with."""
        return self.sides[1] if self.is_ring else self.sides[1][:1]


def stored_leads(store: Store) -> list[Lead]:
    """Those of the last run, strongest first."""
    leads = store.facts.get("leads", ("", []))[1]
    return [Lead(each["percent"], each["sides"], each.get("is_ring", False)) for each in leads]


class Similarity:
    def __init__(self, bundle: Bundle, store: Store, ledger: Ledger) -> None:
        self._store = store
        self._ledger = ledger
        self._stubs = [bundle.source(variant, "stub") for variant in bundle.variants]
        code = digest_of_files(sorted(Path(__file__).parent.glob("*.py")))
        self._method = digest(code, self._stubs)

    def leads(self, uploads: list[Upload]) -> list[Lead]:
        """Strongest first."""
        keys = list(dict.fromkeys(upload.key for upload in uploads if upload.code))
        basis = digest(self._method, keys)
        if self._store.facts.get("leads", [""])[0] != basis:
            leads, common = self._search(keys) if len(keys) > 1 else ([], [])
            self._store.facts.put("leads", [basis, [vars(lead) for lead in leads]])
            self._store.facts.put("common fingerprints", common)
        return stored_leads(self._store)

    def files(self, key: str) -> dict[str, str]:
        """What is compared, by path. Lines are counted on from one file to the next."""
        sources = stored_contents(self._store, key).sources
        if len(sources) > 1:  # choosing is slow, since it compiles them
            submission = self._ledger.submission(key)
            if isinstance(submission, str):
                return {}
            sources = {submission.path: submission.source, **submission.helpers}
        return {path: text_of(source) for path, source in sources.items()}

    def stub_lines(self) -> list[str]:
        return sorted({line for stub in self._stubs for line in text_of(stub).split("\n")})

    def passages(self, leads: list[Lead]) -> Iterator[list[list[Passage]]]:
        """For each lead, the passages that its first upload shares with each of those compared."""
        common = set(self._store.facts.get("common fingerprints", []))
        for lead in leads:
            first = self._stored_prints(lead.sides[0][0])
            counted = first.keys() if lead.is_ring else first.keys() - common
            yield [
                passages_of((first[value], other[value]) for value in counted & other.keys())
                for other in map(self._stored_prints, lead.compared)
            ]

    def _stored_prints(self, key: str) -> dict[int, Lines]:
        _, values, firsts, lasts = self._store.fingerprints.get(key)
        return dict(zip(values, zip(firsts, lasts)))

    def _own_prints(self, key: str, in_stubs: set[int]) -> list[int]:
        """The fingerprints that no stub has, in order."""
        method, values, *_ = self._store.fingerprints.get(key, ("", []))
        if method != self._method:
            lines = fingerprints("\n".join(self.files(key).values()))
            values = sorted(lines.keys() - in_stubs)
            firsts, lasts = ([lines[value][end] for value in values] for end in (0, 1))
            self._store.fingerprints.put(key, [self._method, values, firsts, lasts])
        return list(values)

    def _search(self, keys: list[str]) -> tuple[list[Lead], list[int]]:
        """Also returns the fingerprints that much of the class has."""
        import numpy as np

        in_stubs = {value for stub in self._stubs for value in fingerprints(text_of(stub), 1)}
        prints: dict[str, Any] = {
            key: np.array(self._own_prints(key, in_stubs), np.uint32) for key in keys
        }
        rings = find_rings({key: own for key, own in prints.items() if len(own) >= MIN_SHARED})
        if not rings:
            return [], []
        found: list[tuple[float, Lead]] = []  # each with its strength
        for ring in rings:
            first, *others = ring.keys
            if others:
                shared = len(np.intersect1d(prints[first], prints[others[0]]))
                lead = Lead(round(100 * ring.least_share), [[first], others], is_ring=True)
                found.append((ring.least_share * shared, lead))
        pairs, common = find_pairs([ring.prints for ring in rings])
        for pair in pairs:
            lead = Lead(round(100 * pair.share), [rings[pair.one].keys, rings[pair.other].keys])
            found.append((pair.share * pair.shared, lead))
        found.sort(key=lambda each: -each[0])
        return [lead for _, lead in found], common
