import json
import zipfile

from commands import ROOT, pacgrade


def test_a_digest_of_the_former_wire_passes_no_wrong_answer(tmp_path):
    """Formats 1 and 2 sent CBOR, in which -20 is the byte that is now sent for 3."""
    autograder = ROOT / "tests/stored/format-2/grid.zip"
    with zipfile.ZipFile(autograder) as archive:
        right = archive.read("files/pacgrade_bundle/checks/textbook/reference.txt").decode()
    wrong = "def snap(x, right=snap): return 3 if right(x) == -20 else right(x)"
    (tmp_path / "student01.py").write_text(right + wrong)
    pacgrade("grade", autograder, tmp_path / "student01.py", "--out", tmp_path / "out")
    assert json.loads((tmp_path / "out/results/student01.json").read_bytes())["score"] < 100
