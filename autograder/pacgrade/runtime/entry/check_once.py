"""Checks the student's file once, and prints the result."""

import argparse

from pacgrade.runtime.entry.findings import examine, find_task
from pacgrade.runtime.entry.work import read_work
from pacgrade.runtime.feedback import terminal
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.isolation.sandbox import Sandbox
from pacgrade.runtime.judge.session import Session


def check_once(sandbox: Sandbox, bundle: Bundle, options: argparse.Namespace) -> int:
    frozen = bundle.frozen()
    task = find_task(frozen, options.task) if options.task else None
    session = Session(sandbox, bundle, frozen, read_work(bundle))
    found = examine(session, task)
    terminal.say(f"{frozen.title} ({frozen.name})\n", terminal.BOLD)
    for line in terminal.result_lines(found.result, frozen, bool(task), found.faulty_line):
        terminal.say(*line)
    if options.plot:
        from pacgrade.runtime.entry.pictures import draw_failure

        draw_failure(bundle, session.verdicts, opens=not options.watch)
    return 1 if found.to_fix else 0
