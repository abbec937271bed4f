import json
import zipfile

import pytest

from commands import pacgrade, unzip


@pytest.fixture(scope="module")
def results(built, solution, tmp_path_factory):
    folder = tmp_path_factory.mktemp("uploads")
    link = zipfile.ZipInfo("rectangles.py")
    link.external_attr = 0o120777 << 16
    with zipfile.ZipFile(built / "student.zip") as release:
        whole = {f"hw/{name}": release.read(name) for name in release.namelist()}
    uploads = {
        "messy": {
            "hw1/rectangles (1).py": solution,
            "hw1/scratch.py": "1/0",
            "__MACOSX/hw1/._rectangles (1).py": "\0",
        },
        "whole_release": {**whole, "hw/rectangles.py": solution},
        "renamed": {"homework.py": solution, "tools.py": "x = 1"},
        "two_copies": {"rectangles (1).py": solution, "rectangles (2).py": solution + "#"},
        "notebook": {"rectangles.ipynb": "{}"},
        "climbing": {"../rectangles.py": solution},
        "link": {link: "/etc/passwd"},
        "bomb": {"rectangles.py": bytes(60 * 2**20)},
        "crowd": {f"{n}.py": "" for n in range(2500)},
    }
    (folder / "class").mkdir()
    for name, files in uploads.items():
        with zipfile.ZipFile(folder / f"class/{name}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for path, data in files.items():
                archive.writestr(path, data)
    (folder / "class/damaged.zip").write_bytes(b"PK\3\4 not really")
    unzip(folder / "class/messy.zip", folder / "class/unpacked")
    pacgrade("grade", built / "autograder.zip", folder / "class", "--out", folder / "out")
    return {path.stem: json.loads(path.read_bytes()) for path in folder.glob("out/results/*.json")}


@pytest.mark.xdist_group("uploads")
@pytest.mark.parametrize(
    ("upload", "score", "words"),
    [
        ("messy", 100, "hw1/rectangles (1).py"),
        ("unpacked", 100, "hw1/rectangles (1).py"),
        ("whole_release", 100, "hw/rectangles.py"),
        ("renamed", 100, "homework.py"),
        ("two_copies", 0, "cannot tell which"),
        ("notebook", 0, "is not a notebook"),
        ("climbing", 0, "outside the upload"),
        ("link", 0, "is a link"),
        ("bomb", 0, "limit of 1 MB"),
        ("crowd", 0, "2,000 Python files"),
        ("damaged", 0, "cannot be read"),
    ],
)
def test_the_clear_candidate_is_graded_or_the_cause_named(results, upload, score, words):
    assert results[upload]["score"] == score
    assert words in results[upload]["output"]
