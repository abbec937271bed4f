"""The one step through which stored records pass, so that they outlive changes to their fields.

To rename or retire a field, add it here. To add one, give it a default.
"""

from typing import Any

RETIRED = None

# By record: the present name of each field that an earlier format had under another.
FORMER_FIELDS: dict[str, dict[str, str | None]] = {
    "Index": {"roster": "variant_by_email"},
    "Task": {"lines": "case_sets"},
    "CaseSet": {"passing": "passing_digests", "symptoms": "wrong_answers"},
    "Result": {"lines": "case_sets"},
}


def upgrade(record: type, stored: dict[str, Any]) -> dict[str, Any]:
    """The stored fields, as today's `record` takes them."""
    former = FORMER_FIELDS.get(record.__name__, {})
    if former.keys().isdisjoint(stored):
        return dict(stored)
    fields = {}
    for stored_name, value in stored.items():
        name = former.get(stored_name, stored_name)
        if name is not RETIRED:
            fields[name] = value
    return fields
