"""One variant of an assignment, with its parameters written into every source."""

import ast
import re
import textwrap
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from random import Random
from types import CodeType, ModuleType
from typing import Any

from pacgrade.authoring.course import templating
from pacgrade.authoring.course.assignment import TEXTBOOK, Assignment
from pacgrade.authoring.course.inputs_text import describe_inputs
from pacgrade.authoring.course.manifests import MisconceptionManifest
from pacgrade.authoring.course.proofs import Proof, make_proof
from pacgrade.authoring.course.python_source import PythonSource, docstring_of
from pacgrade.authoring.course.questions import WrittenQuestion, written_questions
from pacgrade.authoring.course.reading import read_text
from pacgrade.authoring.course.stub import derive_stub, describe_type
from pacgrade.kit import Inputs, Variant, show
from pacgrade.kit.notation import as_python
from pacgrade.runtime.errors import UserError

GATE_SEED = "verify"
_VARIANT_LINE = re.compile(r'^(VARIANT\b[^#\n]*").*', re.MULTILINE)
FOR_DOCTEST = """\
With the next line, doctest accepts the examples in any container or type of number. It skips those
that have several right answers.

>>> from pacgrade.kit.examples import compare_by_value; compare_by_value()"""


@dataclass
class Misconception:
    """A wrong solution with its hint: one definition of the reference, replaced."""

    task: str
    name: str
    hint: str
    target: str
    code: str

    @property
    def full_name(self) -> str:
        return f"{self.task}.{self.name}"


class VariantSource:
    def __init__(self, assignment: Assignment, name: str, variant: Variant, seed: str) -> None:
        self.assignment, self.name, self.variant = assignment, name, variant
        self.seed = "" if name == TEXTBOOK else seed
        path = assignment.reference_path
        self.proofs: dict[str, Proof] = {}
        self._use_reference(self.specialise(read_text(path), str(path)))
        if assignment.proofs:  # their texts may use the rest of the reference
            self.proofs = {task: self._proof(task) for task in assignment.proofs}
            definitions = [proof.definition() for proof in self.proofs.values()]
            self._use_reference("\n\n".join([self._untemplated.text, *definitions]))
        if getattr(self.module, "VARIANT", None) != name:
            raise UserError(f'{path} needs the line VARIANT = "textbook".')
        for task, manifest in assignment.tasks.items():
            for missing in set(manifest.names) - self._untemplated.definitions.keys():
                where = f"{assignment.manifest_path}: tasks.{task}"
                raise UserError(f"{where}: {path.name} does not define {missing}.")

    def _use_reference(self, text: str) -> None:
        path = self.assignment.reference_path
        self._untemplated = PythonSource(text, str(path))
        self._code = compile(self._untemplated.tree, path, "exec")
        self.module = self.load()

    def _proof(self, task: str) -> Proof:
        assignment = self.assignment
        rng = Random(f"{assignment.name} {self.seed} {self.name} {task}")
        where = f"{assignment.solutions / 'proofs.toml'}: {task}"
        manifest, is_textbook = assignment.proofs[task], self.name == TEXTBOOK
        return make_proof(task, manifest, self.values, rng, is_textbook, where)

    def specialise(self, text: str, filename: str) -> str:
        try:
            source = PythonSource(text, filename)
        except SyntaxError as error:
            raise UserError(f"{filename}, line {error.lineno}: {error.msg}") from None
        return source.with_constants({**vars(self.variant), "variant": self.name})

    def load(self, misconception: Misconception | None = None) -> ModuleType:
        """A fresh copy of the reference, with the misconception if one is given."""
        module = ModuleType("builtins")  # dataclasses look their module up by name
        vars(module)["__proofs__"] = self.proofs
        exec(self._code, vars(module))
        if misconception:
            exec(_compiled(misconception.code, misconception.name), vars(module))
        return module

    @cached_property
    def values(self) -> dict[str, Any]:
        """What the templates see."""
        wording: Any = getattr(self.assignment.variation, "wording", lambda variant: {})
        helpers = {"ref": self.module, "Fraction": Fraction, "show": show, "example": self._example}
        helpers |= {"has": self._has, "number": self._number}
        return {**helpers, **vars(self.variant), **wording(self.variant)}

    def _has(self, task: str) -> bool:
        if task not in self.assignment.manifest.tasks:
            raise UserError(f'{self.assignment.name}: has("{task}"): there is no such task.')
        return task in self.assignment.tasks

    def _number(self, task: str) -> str:
        if not self._has(task):
            raise UserError(
                f'{self.assignment.name}: number("{task}") is used though that task is dropped. '
                f'Put it between <% if has("{task}") %> and <% endif %>.'
            )
        return self.assignment.task_number(task)

    @cached_property
    def questions(self) -> list[WrittenQuestion]:
        return written_questions(self.assignment, self.values)

    def _example(self, name: str, *args: Any, many: bool = False) -> str:
        """`many` is for a call with many right answers, which doctest could not judge."""
        call = f">>> {name}({', '.join(as_python(arg, 1000) for arg in args)})"
        if many:
            call += "  # doctest: +SKIP"
        return f"{call}\n    {as_python(getattr(self.module, name)(*args), 1000)}"

    @cached_property
    def reference(self) -> PythonSource:
        source = self._untemplated
        texts: dict[ast.AST, str] = {}
        for node in source.docstrings():
            texts[node] = templating.render(
                source.of(node), self.values, source.filename, node.lineno
            )
        for name, inputs in self.inputs.items():
            if name not in source.definitions:
                path = self.assignment.solutions / "inputs.py"
                raise UserError(f"{path}: the reference does not define {name}.")
            if docstring := docstring_of(source.definitions[name]):
                text = texts[docstring].removesuffix('"""').rstrip()
                texts[docstring] = f'{text}\n\n{describe_inputs(inputs)}\n    """'
        heading = docstring_of(source.tree)
        if heading and any(">>>" in text for text in texts.values()):
            text = texts[heading].removesuffix('"""').rstrip()
            texts[heading] = f'{text}\n\n{FOR_DOCTEST}\n"""'
        text = source.replaced(texts.items())
        if self.seed_digest:
            text = _VARIANT_LINE.sub(rf"\g<1>  # seed {self.seed_digest}", text, count=1)
        return PythonSource(text, source.filename)

    @cached_property
    def inputs(self) -> Inputs:
        return self.assignment.inputs(self.variant)

    @property
    def seed_digest(self) -> str:
        return "" if self.name == TEXTBOOK else self.assignment.seed_digest(self.seed)

    @cached_property
    def stub(self) -> str:
        names = [name for task in self.assignment.tasks.values() for name in task.names]
        return derive_stub(self.reference, names)

    def return_types(self, names: list[str]) -> dict[str, str]:
        functions = [self.reference.definitions[name] for name in names]
        return {
            function.name: describe_type(self.reference, function.returns)
            for function in functions
            if isinstance(function, ast.FunctionDef) and function.returns
        }

    @cached_property
    def misconceptions(self) -> list[Misconception]:
        path = self.assignment.solutions / "misconceptions.toml"
        return [
            self._misconception(task, name, entry, f"{path}: {task}.{name}")
            for task, entries in self.assignment.misconceptions.items()
            if task in self.assignment.tasks
            for name, entry in entries.items()
            if templating.holds(entry.when, self.values, f"{path}: {task}.{name}.when")
        ]

    def _misconception(
        self, task: str, name: str, entry: MisconceptionManifest, where: str
    ) -> Misconception:
        target = entry.inside or self.assignment.tasks[task].names[0]
        if target not in self.reference.definitions:
            raise UserError(f"{where}.in: the reference does not define {target}.")
        if bool(entry.code) == bool(entry.edits):
            raise UserError(f"{where}: give either edits or code.")
        code = textwrap.dedent(entry.code).strip() or self._bare_definition(target)
        for old, new in entry.edits:
            if code.count(old) != 1:
                raise UserError(
                    f"{where}.edits: {old!r} occurs {code.count(old)} times in {target}."
                )
            code = code.replace(old, new)
        try:
            _compiled(code, name)
        except SyntaxError as error:
            raise UserError(f"{where}: {error.msg} in: {(error.text or '').strip()}") from None
        hint = templating.render(entry.hint, self.values, where)
        return Misconception(task, name, " ".join(hint.split()), target, code)

    def _bare_definition(self, name: str) -> str:
        """Without its docstrings, whose words an edit must not match."""
        code = self.reference.of(self.reference.definitions[name])
        for docstring in self.reference.docstring_texts:
            code = code.replace(docstring, "...")
        return code

    def source_with(self, *misconceptions: Misconception) -> str:
        """A whole submission with these misconceptions, each in a different definition."""
        definitions = self.reference.definitions
        changes = [(definitions[each.target], each.code) for each in misconceptions]
        return self.reference.replaced(changes)

    def alternatives(self) -> dict[str, str]:
        """The right solutions that apply to this variant, by path."""
        folder = self.assignment.solutions / "alternatives"
        paths = sorted(folder.glob("*.py"))
        if self.seed in ("", GATE_SEED):
            paths += sorted(folder.glob(f"{self.name}/*.py"))
        return {
            path.relative_to(folder).as_posix(): self.specialise(read_text(path), str(path))
            for path in paths
        }

    def whole_alternatives(self) -> list[str]:
        """The alternatives that answer every task, once they are given the reference's proofs."""
        proofs = "".join(f"\n\n{proof.definition()}" for proof in self.proofs.values())
        names = {name for task in self.assignment.tasks.values() for name in task.names}
        sources = [PythonSource(text + proofs, path) for path, text in self.alternatives().items()]
        return [source.text for source in sources if names <= source.definitions.keys()]


@lru_cache(maxsize=1024)  # most of a variant's misconceptions are the same in the next
def _compiled(code: str, name: str) -> CodeType:
    return compile(code, name, "exec")


def variant_sources(assignment: Assignment, count: int, seed: str) -> list[VariantSource]:
    """The first `count` variants; for 0, the textbook."""
    chosen = assignment.variants(count, seed)
    return [VariantSource(assignment, name, variant, seed) for name, variant in chosen.items()]
