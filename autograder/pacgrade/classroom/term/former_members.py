"""Whose an ownerless upload was, by the rosters that its folder had before."""

from pacgrade.classroom.folder.store import Store
from pacgrade.classroom.intake.class_list import ClassList
from pacgrade.classroom.intake.ledger import Upload
from pacgrade.classroom.marks.membership import LAST_ROSTER, Membership
from pacgrade.classroom.marks.summary import FolderSummary
from pacgrade.classroom.people import People, Person
from pacgrade.lms.members import Member, Roster
from pacgrade.lms.uploads import System


def former_owners(store: Store, summary: FolderSummary) -> dict[str, Person]:
    """By the label of the ownerless row. Only those who have left this folder's roster."""
    unknown = [each for each in summary.standings if each.upload and not each.is_known]
    members = [Member(**each) for each in store.facts.get(LAST_ROSTER, [])]
    if not (unknown and members):
        return {}
    roster = Roster(members, [], System.PLAIN, [], {}, {}, "")
    uploads = [Upload.from_stored(store.ledger.get(key)) for key in store.ledger.names()]
    with_former = Membership(store, roster).roster(with_former=True)
    listed = People(map(Person.of_member, members))
    owners: dict[str, list[Person]] = {}
    for row in ClassList(uploads, with_former, summary.assignment).rows:
        if row.is_known and listed.find(Person.of_member(row.member)) is None:
            for upload in row.attempts:
                owners.setdefault(upload.key, []).append(Person.of(row))
    sole = {key: people[0] for key, people in owners.items() if len(people) == 1}
    return {each.person.label: sole[each.upload] for each in unknown if each.upload in sole}
