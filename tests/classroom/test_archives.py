"""Reading a class's folder or zip, whatever is in it."""

import io
import tempfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.classes import grade, grades, gradescope, tar_of, write
from pacgrade.authoring.packaging.zips import pack
from pacgrade.classroom.folder.store import open_store
from pacgrade.classroom.intake.importing import Importer
from pacgrade.classroom.intake.ledger import Ledger
from pacgrade.lms import listing
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.autograder_zip import open_autograder
from pacgrade.runtime.submission.entries import zip_entries

SHAPES = {
    "file": lambda name, code: {f"{name}.py": code},
    "folder": lambda name, code: {f"{name}/rectangles.py": code, f"{name}/.DS_Store": b""},
    "deep": lambda name, code: {f"{name}/hw/rectangles (1).py": code, f"{name}/a.txt": b""},
    "text": lambda name, code: {f"{name}.py.txt": code},
    "tar": lambda name, code: {f"{name}.tar.gz": tar_of({"hw/rectangles.py": code})},
    "zip": lambda name, code: {f"{name}.zip": pack({"hw/rectangles.py": code})},
}
NAMES = st.text("abé 1_-@=", min_size=1, max_size=6)


@pytest.fixture(scope="module")
def taken(autograder):
    """The source, or the refusal, of each student in a class."""

    def take(path):
        with tempfile.TemporaryDirectory() as out, open_store(Path(out), "rectangles") as store:
            ledger = Ledger(store, bundle)
            Importer(ledger, store, bundle).take(path, None, [])
            uploads = ledger.uploads.values()
            found = {x.origin.submitters[0].label: ledger.submission(x.key) for x in uploads}
        return {name: getattr(x, "source", x) for name, x in found.items()}

    with open_autograder(autograder) as bundle:
        yield take


@given(
    shapes=st.dictionaries(NAMES, st.sampled_from(sorted(SHAPES)), min_size=2, max_size=5),
    form=st.sampled_from([("class", ""), ("class.zip", ""), ("class.zip", "week 1/all/")]),
)
def test_each_student_gets_their_own_file(taken, shapes, form):
    codes = {name: f"# {name}".encode() for name in shapes}
    files = {"__MACOSX/._a.py": b"\0"}
    for name, shape in shapes.items():
        files |= {form[1] + path: data for path, data in SHAPES[shape](name, codes[name]).items()}
    with tempfile.TemporaryDirectory() as folder:
        assert taken(write(Path(folder) / form[0], files)) == codes


@given(place=st.floats(0, 1), byte=st.integers(0, 255), cut=st.booleans())
def test_a_damaged_export_never_gives_wrong_code(taken, place, byte, cut):
    codes = {name: f"# {name}\n" * 9 for name in ("a", "b")}
    files = gradescope([(code, "2027-01-01 00:00:00 Z", (x, x, "")) for x, code in codes.items()])
    with tempfile.TemporaryDirectory() as folder:
        path = write(Path(folder) / "export.zip", files)
        data = path.read_bytes()
        at = int(place * (len(data) - 1))
        path.write_bytes(data[:at] + bytes([byte]) + data[at + 1 :] * (not cut))
        try:
            found = taken(path)
        except UserError as error:
            assert "export.zip" in str(error) or "submission_metadata.yml" in str(error)
            return
    assert all(
        isinstance(found[x], str) or found[x] == codes[x].encode() for x in found if x in codes
    )


def test_a_bad_upload_is_refused_alone(autograder, solution, tmp_path, out):
    files = {
        "good.py": solution,
        "climber/../../rectangles.py": solution,
        "../outside.py": solution,
        "huge/rectangles.py": bytes(51 * 2**20),
        "nested.zip": pack({"a.zip": pack({"b.zip": pack({"rectangles.py": b""})})}),
        f"{'long' * 100}.py": "",
    }
    assert "Not taken for submissions: ../" in grade(
        autograder, write(tmp_path / "c.zip", files), out
    )
    assert {name[:7]: row["status"] for name, row in grades(out).items()} == {
        "good": "graded",
        "longlon": "graded",
        **dict.fromkeys(["climber", "huge", "nested"], "refused"),
    }
    assert sorted(path.name for path in tmp_path.iterdir()) == ["c.zip", "out"]


def test_too_many_submissions_are_refused(autograder, tmp_path, out):
    crowd = write(tmp_path / "c.zip", {f"{n}.py": "" for n in range(listing.MAX_SUBMISSIONS + 1)})
    assert "limit of 10,000 submissions" in grade(autograder, crowd, out, ok=False)


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_BYTES", "MAX_LISTING_BYTES"])
def test_the_other_limits(taken, tmp_path, monkeypatch, limit):
    students = write(tmp_path / "c.zip", {f"{n}.py": "pass" for n in range(101)})
    monkeypatch.setattr(listing, limit, 100)
    with pytest.raises(UserError, match="past the limit"):
        taken(students)


def test_names_from_a_mac_keep_their_accents():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as made:
        made.writestr("ZoXX.py", "")
    unflagged = io.BytesIO(buffer.getvalue().replace(b"ZoXX", "Zoë".encode()))
    assert [entry.path for entry in zip_entries(unflagged)] == ["Zoë.py"]
