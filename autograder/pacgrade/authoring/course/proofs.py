"""An ordered proof in one variant: its lettered steps, its function, and its cases."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from random import Random
from string import ascii_uppercase
from typing import Any

from pacgrade.authoring.course import formulas, templating
from pacgrade.authoring.course.manifests import ProofManifest, StepManifest
from pacgrade.kit import Case, Cases, Reference, Variant
from pacgrade.kit.declare import Declared
from pacgrade.kit.proofs import Needs, steps_digest
from pacgrade.runtime.errors import UserError

MAX_STEPS_IN_A_CLAIM = 12
_WIDTH = 96
# Each is a hidden case set. It allows one edit for so many steps of the proof.
_STEPS_FOR_AN_EDIT = {"half": 2, "a third": 3, "a sixth": 6}
_RULES = """\
Return the letters of the steps of a proof, in order, as a list such as ["C", "A", …]. It has no \
false step and none that it does not need, and each step comes after all that it relies on. Any \
such order is right. On the server, a list that is a few edits from a proof earns some points."""

Args = tuple[Any, ...]


@dataclass
class Step:
    letter: str
    text: str
    flaw: str


@dataclass
class Proof:
    task: str
    parameters: str
    statement: str
    steps: dict[str, Step]  # by letter
    claims: dict[Args, Needs]  # each in a valid order

    @property
    def flaws(self) -> dict[str, str]:
        return {letter: step.flaw for letter, step in self.steps.items() if step.flaw}

    def definition(self) -> str:
        """The task's function, as it would stand in the reference."""
        if self.parameters:
            orders = "".join(
                f"        {args}: {list(needs)},\n" for args, needs in self.claims.items()
            )
            names = [part.partition(":")[0].strip() for part in self.parameters.split(",")]
            body = f"    orders = {{\n{orders}    }}\n    return orders[({', '.join(names)},)]\n"
            count = f"Of the steps, {len(self.flaws)} are false."
        else:
            body = f"    return {list(self.claims[()])}\n"
            count = f"A proof has {len(self.claims[()])} of the steps."
        steps = [
            formulas.fill(f"- {letter}: {step.text}", _WIDTH, subsequent_indent="  ")
            for letter, step in self.steps.items()
        ]
        paragraphs = [self.statement, textwrap.fill(f"{_RULES} {count}", _WIDTH), "\n".join(steps)]
        text = "\n\n".join(paragraphs).replace("\\", "\\\\").replace('"""', "'''")
        docstring = textwrap.indent(f'"""{text}\n"""', "    ")
        body = body.replace("'", '"')
        return f"def {self.task}({self.parameters}) -> list[str]:\n{docstring}\n{body}"


def make_proof(
    task: str,
    manifest: ProofManifest,
    values: dict[str, Any],
    rng: Random,
    is_textbook: bool,
    where: str,
) -> Proof:
    def fill(text: str) -> str:
        return templating.render(text, values, where)

    usable = {
        name: step
        for name, step in manifest.steps.items()
        if templating.holds(step.when, values, f"{where}.steps.{name}.when")
    }
    names = manifest.textbook_letters if is_textbook else []
    names = names or _draw_steps(usable, rng)
    true_steps = {name: step for name, step in usable.items() if not step.flaw}
    if set(names) - usable.keys() or true_steps.keys() - set(names):
        raise UserError(f"{where}.textbook_letters must have every true step, and only steps.")
    if len(names) > len(ascii_uppercase):
        raise UserError(f"{where} has more steps than there are letters.")
    letters = dict(zip(names, ascii_uppercase))
    steps = {}
    for name, letter in letters.items():
        text, flaw = (
            " ".join(fill(each).split()) for each in (usable[name].text, usable[name].flaw)
        )
        steps[letter] = Step(letter, text, flaw)
    claims = {}
    for args in sorted({tuple(step.proves) for step in true_steps.values()}):
        own = {name: step for name, step in true_steps.items() if tuple(step.proves) == args}
        claims[args] = _needs(own, manifest, letters, where)
    if not claims or (() in claims) == bool(manifest.parameters):
        raise UserError(
            f"{where}: give it true steps, each with `proves` just if it has parameters."
        )
    statement = textwrap.dedent(fill(manifest.statement)).strip()
    wrapped = [
        formulas.fill(line, _WIDTH) if len(line) > _WIDTH else line
        for line in statement.split("\n")
    ]
    return Proof(task, manifest.parameters, "\n".join(wrapped), steps, claims)


def _draw_steps(steps: dict[str, StepManifest], rng: Random) -> list[str]:
    """Every step, but only one from each slot, in the order of their letters."""
    slots: dict[str, list[str]] = {}
    for name, step in steps.items():
        slots.setdefault(f"slot {step.slot}" if step.slot else name, []).append(name)
    chosen = [rng.choice(names) for names in slots.values()]
    return rng.sample(chosen, len(chosen))


def _needs(
    steps: dict[str, StepManifest], manifest: ProofManifest, letters: dict[str, str], where: str
) -> Needs:
    """With what each step relies on through others too."""
    if len(steps) > MAX_STEPS_IN_A_CLAIM:
        raise UserError(f"{where}: a proof may have at most {MAX_STEPS_IN_A_CLAIM} steps.")
    direct = {}
    for name, step in steps.items():
        for needed in step.needs:
            other = manifest.steps.get(needed)
            # A step that only other variants have is simply not needed in this one.
            if not other or other.flaw or other.proves != step.proves:
                raise UserError(f"{where}.steps.{name} needs {needed}, no true step of its proof.")
        direct[name] = [needed for needed in step.needs if needed in steps]
    try:
        order = list(TopologicalSorter(direct).static_order())
    except CycleError as error:
        raise UserError(
            f"{where}: these steps need each other: {', '.join(error.args[1])}."
        ) from None
    needs: Needs = {}
    for name in order:
        before = {letters[needed] for needed in direct[name]}
        needs[letters[name]] = sorted(before.union(*(needs[letter] for letter in before)))
    return needs


def proof_generators(task: str, check: str) -> list[Declared]:
    """The sources of a proof's cases. They find it in the reference's `__proofs__`."""

    def by_digests(rng: Random, variant: Variant, reference: Reference) -> Cases:
        proof: Proof = reference.__proofs__[task]
        for args, needs in proof.claims.items():
            salt = f"{task} {args}"
            pairs = [(step, needed) for step in needs for needed in needs[step]]
            yield Case(
                args=args,
                letters="".join(proof.steps),
                length=len(needs),
                salt=salt,
                steps=steps_digest(salt, needs),
                wrong_pairs=sorted(steps_digest(salt, needs, *pair) for pair in pairs),
            )

    def within(steps_for_an_edit: int | None) -> Callable[..., Cases]:
        def cases(rng: Random, variant: Variant, reference: Reference) -> Cases:
            proof: Proof = reference.__proofs__[task]
            length = sum(map(len, proof.claims.values()))
            yield Case(
                claims=list(proof.claims.items()),
                letters="".join(proof.steps),
                flaws=proof.flaws,
                allowed_edits=length // steps_for_an_edit if steps_for_an_edit else 0,
            )

        return cases

    def declared(kind: str, name: str, title: str, function: Callable[..., Cases]) -> Declared:
        function.__name__, function.__doc__ = f"{task}_{name}", title
        return Declared(kind, (check,), 1, function)

    generators = [declared("public", "by_digests", "", by_digests)]
    for share, steps in _STEPS_FOR_AN_EDIT.items():
        title = f"The edits that would make it a proof are at most {share} of its length."
        generators.append(declared("hidden", f"within_1_in_{steps}", title, within(steps)))
    return [*generators, declared("hidden", "exactly", "It is a proof as it stands.", within(None))]
