"""A site of format 1 takes another week, and keeps the first."""

import shutil

from commands import ROOT, pacgrade
from pacgrade.authoring.site.records import SITE_RECORD, BuildRecord, read_record

STORED = ROOT / "tests/stored/site-1"


def test_a_stored_site_takes_another_week(tmp_path):
    (tmp_path / "site").mkdir()
    shutil.copy(STORED / "site.json", tmp_path / "site" / SITE_RECORD)
    pacgrade("new", "second", cwd=tmp_path)
    pacgrade("publish", "--out", "site", "--no-browser", cwd=tmp_path)
    front_page = (tmp_path / "site/index.html").read_text(encoding="utf-8")
    assert "grid/" in front_page and "second/" in front_page


def test_a_stored_build_folder_knows_its_site():
    assert read_record(STORED / "published.json", BuildRecord).site.endswith("site")
