"""The student's learners for finite classes. The grader runs the game and counts the mistakes."""

from collections.abc import Callable
from typing import Any

from pacgrade.kit import Case, Student, Variant, Wrong, as_bit, check, expect, expect_exact, show
from paclab.version_spaces import agreeing, all_examples

Stop = dict[str, Any]  # some examples, and what a learner must answer after them


def as_learner(answer: Any) -> Any:
    expect(hasattr(answer, "predict"), "This should make an object with `predict` and `update`.")
    return answer


def play_adversary(learner: Any, case: Case, theorem: str) -> None:
    """Contradict the learner while some row allows it, keeping the space that is worth most."""
    space, mistakes = frozenset(range(len(case.rows))), 0
    while True:
        left = {move: agreeing(case.rows, space, *move) for move in all_examples(case.rows)}
        moves = sorted(filter(left.get, left), key=lambda move: -case.worth[left[move]])
        predictions = learner.predict.each((x,) for x, _ in moves)
        move = next(((x, y) for (x, y), said in zip(moves, predictions) if as_bit(said) != y), None)
        if move is None:
            return
        space, mistakes = left[move], mistakes + 1
        if mistakes > case.allowed:
            learner.update(*move)  # now, so that the transcript ends with it
            raise Wrong(
                f"The adversary answers {move[1]} at x = {move[0]}, and that is mistake number "
                f"{mistakes}. Row {min(space)} agrees with all its labels, so {theorem} allows "
                f"only {case.allowed}."
            )
        learner.update.later(*move)


def expect_prediction(said: Any, case: Case, stop: Stop, x: int, measure: str) -> None:
    if as_bit(said) != stop["predictions"][x]:
        zeros, ones = (show(agreeing(case.rows, stop["space"], x, y), 100) for y in (0, 1))
        for_zero, for_one = stop["sides"][x]
        raise Wrong(
            f"Of the rows still standing, {zeros} give x = {x} the label 0, with {measure} "
            f"{for_zero}, and {ones} give it 1, with {measure} {for_one}. So "
            f"{'the tie rule says' if for_zero == for_one else 'predict'} "
            f"{stop['predictions'][x]}."
        )


def expect_mass(learner: Any, stop: Stop) -> None:
    if (mass := learner.mass()) != stop["mass"]:
        standing = f"The rows still standing are {show(stop['space'])}, so the mass"
        expect_exact(mass, stop["mass"], standing)


def give_examples(learner: Any, stop: Stop) -> None:
    for example in stop["examples"]:
        learner.update.later(*example)


def arrive(learner: Any, case: Case, stop: Stop, measure: str) -> None:
    """Give the stop's examples, and then compare the prediction at every point."""
    give_examples(learner, stop)
    points = range(len(case.rows[0]))
    for x, said in zip(points, learner.predict.each((x,) for x in points)):
        expect_prediction(said, case, stop, x, measure)


def play_two_learners(
    make: Callable[[Case], Any], ask: Callable[[Any, Case], None], case: Case
) -> None:
    """Ask one learner, start another, ask the first again, and then ask the second.

    `ask` makes single calls, so that the transcript holds them all and pasting it repeats them.
    """

    def start(name: str, game: Case) -> Any:
        learner = as_learner(make(game))
        learner._kind = name  # the transcript calls an object my_KIND, and these two must differ
        give_examples(learner, game.stops[0])
        return learner

    first = start("first", case.first)
    ask(first, case.first)
    second = start("second", case.second)
    try:
        ask(first, case.first)
    except Wrong as wrong:
        wrong.hint = (
            "my_first answered this rightly before my_second was made, and has had no update "
            "since. Each learner needs its own state, which only its own update changes."
        )
        raise
    ask(second, case.second)


def asking_about(x: int, measure: str) -> Callable[[Any, Case], None]:
    def ask(learner: Any, game: Case) -> None:
        (stop,) = game.stops
        expect_prediction(learner.predict(x), game, stop, x, measure)
        if "mass" in stop:
            expect_mass(learner, stop)

    return ask


@check("halving")
def halving_follows_the_vote(student: Student, case: Case, variant: Variant) -> None:
    """It predicts the majority vote of the version space, and knows that space's mass."""
    learner = as_learner(student.Halving(case.rows))
    for stop in case.stops:
        arrive(learner, case, stop, "size")
        expect_mass(learner, stop)
    if case.impossible:
        learner.update.raises(ValueError, *case.impossible)


@check("halving")
def halving_withstands_the_adversary(student: Student, case: Case, variant: Variant) -> None:
    """An adversary cannot force more than log₂ N mistakes on N rows."""
    play_adversary(as_learner(student.Halving(case.rows)), case, "the halving bound")


@check("halving")
def halving_learners_are_independent(student: Student, case: Case, variant: Variant) -> None:
    """Two learners that are alive at once do not affect each other."""
    play_two_learners(lambda game: student.Halving(game.rows), asking_about(case.x, "size"), case)


@check("soa")
def soa_learners_are_independent(student: Student, case: Case, variant: Variant) -> None:
    """Two learners that are alive at once do not affect each other."""
    play_two_learners(
        lambda game: student.SOA(game.rows, game.dims), asking_about(case.x, "dimension"), case
    )


@check("soa")
def soa_withstands_the_adversary(student: Student, case: Case, variant: Variant) -> None:
    """An adversary cannot force more mistakes than the Littlestone dimension."""
    learner = as_learner(student.SOA(case.rows, case.worth))
    play_adversary(learner, case, "the Littlestone dimension")


@check("soa")
def soa_keeps_the_deeper_side(student: Student, case: Case, variant: Variant) -> None:
    """It predicts the label whose version space has the larger dimension."""
    learner = as_learner(student.SOA(case.rows, case.dims))
    for stop in case.stops:
        arrive(learner, case, stop, "dimension")
