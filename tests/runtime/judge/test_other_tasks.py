"""Work from a download with other tasks than the zip's is flagged, not just marked down."""

import pytest

from commands import lay_out, run_autograder, unzip

DROPPED = "\ndef guard_regions(*args):\n    return []\n"


@pytest.mark.parametrize(
    ("lacks_a_task", "added", "is_flagged"),
    [(True, DROPPED, True), (True, "", False), (False, DROPPED, False)],
    ids=["swapped", "lacking", "extra"],
)
def test_only_a_swap_is_flagged(built, tmp_path, lacks_a_task, added, is_flagged):
    stub = (unzip(built / "student.zip", tmp_path / "release") / "rectangles.py").read_text()
    if lacks_a_task:
        stub = stub.replace("error_curve", "my_curve")
    root = lay_out(built / "autograder.zip", tmp_path, {"rectangles.py": stub + added})
    flag = "The file answers guard_regions, which this zip does not grade, and lacks error_curve."
    _only_the_stub, *others = run_autograder(root)["extra_data"]["flags"]
    assert others == ([flag] if is_flagged else [])
