"""Finds an LMS's submitter on the roster. An owner has a clue that fits, and none against."""

import re
from dataclasses import dataclass, field

from pacgrade.classroom.intake.directory import TYPED, Clue, Directory
from pacgrade.lms import canvas
from pacgrade.lms.members import Member
from pacgrade.lms.names import name_words, names_agree
from pacgrade.lms.uploads import Submitter, System


@dataclass
class Owners:
    """Members of the roster, by their place in it."""

    sure: set[int] = field(default_factory=set)  # several only for a group
    possible: set[int] = field(default_factory=set)  # some clue fits, but a person must decide
    by_name_alone: bool = False
    lacks_teammates: bool = False  # it is a group's, and the roster does not say who is in it
    is_group: bool = False


class OwnerFinder:
    def __init__(self, members: list[Member], directory: Directory, shown_names: list[str]) -> None:
        """`directory` is of the members. `shown_names` are all of Moodle's and Brightspace's."""
        self._members = members
        self._directory = directory
        self._find = self._directory.find
        # A site may put family names first, but then it does so for everyone.
        in_order = sum(bool(self._find(name, Clue.NAME)) for name in shown_names)
        in_any_order = sum(bool(self._find(name, Clue.NAME_IN_ANY_ORDER)) for name in shown_names)
        is_turned = in_any_order - in_order > max(in_order, 1)
        self._shown_name = Clue.NAME_IN_ANY_ORDER if is_turned else Clue.NAME

    def owners(self, system: System, submitter: Submitter) -> Owners:
        finders = {
            System.GRADESCOPE: self._on_gradescope,
            System.CANVAS: self._on_canvas,
            System.MOODLE: self._on_moodle,
            System.BLACKBOARD: self._on_blackboard,
            System.BRIGHTSPACE: self._on_brightspace,
            System.GITHUB: self._on_github,
            System.PLAIN: self._by_label,
        }
        return finders[system](submitter)

    def _by_label(self, submitter: Submitter) -> Owners:
        fits = self._find(submitter.label, *TYPED)
        return _only_one(fits, fits)

    def _on_gradescope(self, submitter: Submitter) -> Owners:
        by_email = self._find(submitter.email, Clue.EMAIL)
        by_number = self._find(submitter.student_number, Clue.STUDENT_NUMBER)
        by_number = by_number or self._find(submitter.student_number, Clue.LOGIN)
        by_name = self._find(submitter.name, Clue.NAME)

        def holds(person: int) -> bool:
            member = self._members[person]
            same_name = names_agree(submitter.name, member.name)
            if any(fits and person not in fits for fits in (by_email, by_number)):
                return False
            if by_name and member.name and not same_name:
                return False
            other_name = bool(submitter.name and member.name) and not same_name
            other_email = bool(submitter.email and member.email) and person not in by_email
            other_number = (
                bool(submitter.student_number and member.student_number) and not by_number
            )
            # People have nicknames and second addresses, so two clues that fit outweigh a third.
            fitting = (person in by_email) + (person in by_number) + same_name
            if fitting >= 2:
                return True
            is_nickname = person in by_email
            return not (other_email or other_number or (other_name and not is_nickname))

        candidates = by_email | by_number | by_name
        owners = _only_one({person for person in candidates if holds(person)}, candidates)
        owners.by_name_alone = not (by_email or by_number)
        return owners

    def _on_canvas(self, submitter: Submitter) -> Owners:
        by_id = self._find(submitter.canvas_id, Clue.CANVAS_ID)
        by_name = self._find(submitter.name, Clue.NAME_RUN_TOGETHER)
        group = self._directory.find_loosely(submitter.name, Clue.GROUP)
        if len(by_id) == 1:
            (person,) = by_id
            if person in group:
                own_group = self._members[person].group  # others may be spelt the same here
                team = {each for each in group if self._members[each].group == own_group}
                return Owners(sure=team, is_group=True)
            is_own = canvas.is_own_name(submitter.name, self._members[person].name)
            return Owners(sure=by_id, lacks_teammates=not is_own, is_group=not is_own)
        if group and not by_name:
            return self._one_group(group)
        without_id = {person for person in by_name if not self._members[person].canvas_id}
        owners = _only_one(without_id, by_name | by_id)
        owners.by_name_alone = True
        return owners

    def _one_group(self, people: set[int]) -> Owners:
        is_one = len({self._members[person].group for person in people}) == 1
        return Owners(sure=people, is_group=True) if is_one else Owners(possible=people)

    def _on_moodle(self, submitter: Submitter) -> Owners:
        for person in self._find(submitter.moodle_number, Clue.PARTICIPANT):
            member = self._members[person]
            # Under blind marking, the name is the worksheet's word for "Participant".
            is_blind = _letters(submitter.name) == _letters(member.identifier)
            if is_blind or names_agree(submitter.name, member.name):
                return Owners(sure={person})
        if group := self._find(submitter.name, Clue.GROUP):
            return self._one_group(group)
        by_name = self._find(submitter.name, self._shown_name)
        without_number = {person for person in by_name if not self._members[person].participant}
        owners = _only_one(without_number, self._find(submitter.name, Clue.NAME_IN_ANY_ORDER))
        owners.by_name_alone = True
        return owners

    def _on_blackboard(self, submitter: Submitter) -> Owners:
        by_login = self._find(submitter.login, Clue.LOGIN)
        by_login = by_login or self._find(submitter.login, Clue.EMAIL, Clue.STUDENT_NUMBER)
        if not by_login and (group := self._find(submitter.login, Clue.GROUP)):
            return self._one_group(group)
        by_name = self._find(submitter.name, Clue.NAME)
        username = submitter.login.casefold()
        if own := {each for each in by_login if self._members[each].login.casefold() == username}:
            return _only_one(own, own)
        # The start of an email, or an id, may only look like the username.
        fitting = {
            person
            for person in by_login or by_name
            if not self._members[person].login
            if not (submitter.name and self._members[person].name)
            or names_agree(submitter.name, self._members[person].name)
        }
        owners = _only_one(fitting, by_login | by_name)
        owners.by_name_alone = not by_login
        return owners

    def _on_brightspace(self, submitter: Submitter) -> Owners:
        """Its number for a user is in none of its exports."""
        by_name = self._find(submitter.name, self._shown_name)
        # Some sites put an id before the name, or in place of the first name.
        first_word, _, rest = submitter.name.partition(" ")
        id_, name = (
            (first_word, rest) if first_word.isdigit() else (submitter.login, submitter.name)
        )
        if by_id := self._find(id_, Clue.STUDENT_NUMBER, Clue.LOGIN):
            agreeing = {each for each in by_id if names_agree(name, self._members[each].name)}
            return _only_one(agreeing, by_id | by_name)
        if group := self._find(submitter.login or submitter.name, Clue.GROUP):
            return self._one_group(group)
        owners = _only_one(by_name, self._find(submitter.name, Clue.NAME_IN_ANY_ORDER))
        owners.by_name_alone = True
        owners.is_group = owners.lacks_teammates = bool(submitter.login)
        return owners

    def _on_github(self, submitter: Submitter) -> Owners:
        """Anyone can take any username there, so a login elsewhere only suggests an owner."""
        by_username = self._find(submitter.login, Clue.GITHUB)
        group = self._directory.find_loosely(submitter.login, Clue.GROUP)
        if group:
            is_clear = by_username <= group
            return self._one_group(group) if is_clear else Owners(possible=group | by_username)
        numbered = self._find(re.sub(r"-\d$", "", submitter.login), Clue.GITHUB)  # a second repo
        return _only_one(by_username, numbered | self._find(submitter.login, *TYPED))


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, "".join(name_words(text))))


def _only_one(fitting: set[int], candidates: set[int]) -> Owners:
    return Owners(sure=fitting) if len(fitting) == 1 else Owners(possible=candidates)
