"""The people in a results folder."""

from arena.config.roster import words_of
from arena.contests.tournament.stage import house_bots
from arena.course.aliases import person_key
from arena.course.tables import CourseTables, Student
from arena.model.errors import InputError
from arena.model.text import listed
from arena.results.store import Store
from referee.options import suggest


def students_of(store: Store) -> list[Student]:
    """Those on the roster. Without one, all who entered or were left out, but for house bots."""
    if students := CourseTables(store).students():
        return students
    names = [one.name for one in store.entrants()] + [one.name for one in store.left_out()]
    passed_over = {*house_bots(store), *store.tournament.baselines, *store.erased()}
    return [Student(name, "", "", name) for name in dict.fromkeys(names) if name not in passed_over]


def student_named(store: Store, who: str) -> tuple[str, list[Student]]:
    """The entrant that `who` stands for, and those of its people that it names.

    `who` is an entrant's name, or a person's name or id.
    """
    students = students_of(store)
    if named := [one for one in students if one.entrant == who]:
        return who, named
    if who in {entrant.name for entrant in store.entrants()}:
        return who, []
    named = [one for one in students if one.id and person_key("", one.id) == person_key("", who)]
    named = named or [
        one for one in students if sorted(words_of(one.name)) == sorted(words_of(who))
    ]
    if len(named) > 1:
        ids = listed([one.id for one in named])
        raise InputError(f"{len(named)} people are called {who}; give one of their ids, {ids}")
    if not named:
        known = dict.fromkeys(name for one in students for name in (one.name, one.entrant))
        raise InputError(f"{store.folder} has nobody called {who!r}; {suggest(who, known)}")
    return named[0].entrant, named
