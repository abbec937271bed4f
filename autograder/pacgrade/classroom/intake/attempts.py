"""Decides which of a student's attempts counts. It depends on the ledger alone."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pacgrade.classroom.intake.ledger import Upload
from pacgrade.lms.uploads import System

_TIMELESS = (System.MOODLE, System.GITHUB, System.PLAIN)
_LOCALLY_TIMED = (System.BLACKBOARD, System.BRIGHTSPACE)


@dataclass
class Choice:
    upload: Upload | None = None  # None if there is no attempt, or no telling which is latest
    timed_by: Upload | None = None  # the attempt whose lateness it has
    rivals: tuple[Upload, ...] = ()  # others, with other code, that might be meant to count
    why_unsure: str = ""
    later_documents: Upload | None = None  # a later attempt with no code, so that `upload` stays


def choose_attempt(attempts: list[Upload]) -> Choice:
    """The latest counts. What staff supply replaces the LMS's attempts known at that moment."""
    attempts = [each for each in attempts if not each.is_only_documents]
    current = _without_superseded(attempts)
    from_lms = [each for each in current if each.origin.system is not System.PLAIN]
    by_hand = [each for each in current if each.by_hand]
    from_staff = by_hand or [each for each in current if each not in from_lms]
    if not from_staff:
        choice = _latest(from_lms)
    else:
        choice = _latest(from_staff)
        if choice.upload:
            choice = _against_the_others(
                choice, [each for each in current if each not in from_staff]
            )
    superseded = [each for each in attempts if each not in current]
    if choice.upload and choice.upload.from_format_1 and not choice.rivals:
        choice.rivals = _with_other_code(superseded, choice.upload)
        choice.why_unsure = "it was imported last, which is all that an earlier pacgrade went by"
    return choice


def choice_of(upload: Upload, attempts: list[Upload]) -> Choice:
    """If this one of the attempts counts. Documents alone keep the code that came before."""
    if upload.lacks_code:
        earlier = [each for each in attempts if not each.lacks_code and _follows(upload, each)]
        if (choice := _latest([*earlier, upload])).upload:
            return choice
    return Choice(upload, timed_by=upload)


def attempts_before(upload: Upload, attempts: list[Upload]) -> list[Upload]:
    """The oldest first. Of two from different sources, the later import is the later."""
    earlier = [
        each
        for each in attempts
        if _follows(upload, each)
        or (not _is_alike(upload, each) and each.import_number < upload.import_number)
    ]
    return sorted(earlier, key=lambda each: (each.by_hand, _system_and_rank(each)))


def is_later(upload: Upload, other: Upload) -> bool:
    """By their source's own order, if they have the same source."""
    return _is_alike(upload, other) and _rank(upload) > _rank(other)


def _without_superseded(attempts: list[Upload]) -> list[Upload]:
    """In a folder of format 1, the last import counted. Its grades stay as they were."""
    last = max((each.import_number for each in attempts if each.from_format_1), default=0)
    return [each for each in attempts if not each.from_format_1 or each.import_number == last]


def _latest(attempts: list[Upload]) -> Choice:
    """Of attempts that are all an LMS's, all added by hand, or all from folders of a class."""
    choice = _last_ranked([each for each in attempts if not each.lacks_code] or attempts)
    code = choice.upload
    later = [each for each in attempts if code and each.lacks_code and _follows(each, code)]
    if later:
        choice.later_documents = max(later, key=lambda each: (_rank(each), each.import_number))
        if choice.later_documents.documents:  # which are kept only if written questions count
            choice.timed_by = choice.later_documents
    return choice


def _follows(upload: Upload, other: Upload) -> bool:
    if not _is_alike(upload, other):
        return False
    return (_rank(upload), upload.import_number) > (_rank(other), other.import_number)


def _is_alike(upload: Upload, other: Upload) -> bool:
    return (upload.origin.system, upload.by_hand) == (other.origin.system, other.by_hand)


def _last_ranked(attempts: list[Upload]) -> Choice:
    if not attempts:
        return Choice()
    last_rank = {each.origin.system: _rank(each) for each in sorted(attempts, key=_system_and_rank)}
    last = [each for each in attempts if _rank(each) == last_rank[each.origin.system]]
    if any(each.origin.system in _LOCALLY_TIMED and not _rank(each)[0] for each in attempts):
        last = attempts  # a time that could not be read may be the latest
    upload = min(last, key=lambda each: each.key)
    if len({each.code for each in last}) > 1:
        return Choice(rivals=tuple(last), why_unsure="nothing says which is the latest")
    choice = Choice(upload, timed_by=upload)
    if upload.origin.system in _TIMELESS and not upload.by_hand:
        choice.rivals = _with_other_code(attempts, upload)
        choice.why_unsure = "only the files' dates say that it is the latest"
    elif upload.origin.preferred_to:
        later = [
            each
            for each in attempts
            if _time(each.origin.submitted) > _time(upload.origin.submitted)
        ]
        choice.rivals = _with_other_code(later, upload)
        choice.why_unsure = "Gradescope has had each of them as the active submission"
    elif upload.origin.system is System.CANVAS:
        # Text and links have no attachment, and so no number to order them by.
        choice.rivals = tuple(
            each for each in attempts if each.origin.attachment == 0 and each != upload
        )
        choice.why_unsure = "Canvas does not say which is the latest"
    return choice


def _against_the_others(choice: Choice, others: list[Upload]) -> Choice:
    """`choice` is among what staff supplied."""
    upload = choice.upload
    assert upload
    replaced = [each for each in others if each.import_number < upload.import_number]
    beside = [each for each in others if each.import_number == upload.import_number]
    if rivals := _with_other_code(beside, upload):
        return Choice(rivals=(upload, *rivals), why_unsure="they came in the same folder")
    known_code = {each.code for each in [upload, *replaced]}
    since = [each for each in others if each.import_number > upload.import_number]
    later = [
        each for each in since if each.code not in known_code and not _precedes(each, replaced)
    ]
    if later:
        choice.rivals, choice.why_unsure = tuple(later), "staff added it before that arrived"
    # Where it replaces nothing, the same code from the LMS still tells when it was handed in.
    timed = replaced or [each for each in others if each.code == upload.code]
    from_lms = [each for each in timed if each.origin.system is not System.PLAIN]
    choice.timed_by = _latest(from_lms).timed_by or upload
    return choice


def _precedes(upload: Upload, others: list[Upload]) -> bool:
    system = upload.origin.system
    alike = [each for each in others if each.origin.system is system]
    return system not in _TIMELESS and any(_rank(upload) < _rank(each) for each in alike)


def _with_other_code(attempts: list[Upload], upload: Upload) -> tuple[Upload, ...]:
    return tuple(each for each in attempts if each.code != upload.code)


def _system_and_rank(upload: Upload) -> tuple[str, tuple[Any, ...]]:
    return upload.origin.system.value, _rank(upload)


def _rank(upload: Upload) -> tuple[Any, ...]:
    """Higher for a later attempt, among those of one system."""
    origin = upload.origin
    is_whole = not upload.from_format_1  # which kept only the file that it chose
    if upload.by_hand:
        return (upload.import_number,)
    if origin.system is System.GRADESCOPE:
        return _time(origin.preferred_to or origin.submitted), bool(origin.preferred_to), is_whole
    if origin.system is System.CANVAS:
        return origin.attachment, origin.marked_late, is_whole
    if origin.system in _LOCALLY_TIMED:
        return (origin.local_time,)
    return upload.file_date


def _time(iso: str) -> float:
    return datetime.fromisoformat(iso).timestamp() if iso else 0.0
