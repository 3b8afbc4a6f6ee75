"""The course's part of the store. All of it is for the organiser alone."""

import hashlib
import json
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from arena.results.store import Store


class Student(NamedTuple):
    name: str
    id: str
    team: str
    entrant: str


class Origin(NamedTuple):
    """Where a version came from."""

    file: str = ""
    late: bool | None = None
    remark: str = ""


class CourseTables:
    """Call the methods that write inside the store's `transaction`."""

    def __init__(self, store: Store) -> None:
        self._db = store._db

    def students(self) -> list[Student]:
        query = "SELECT name, id, team, entrant FROM course_people ORDER BY number"
        return list(map(Student._make, self._db.execute(query)))

    def save_students(self, students: Iterable[Student]) -> None:
        self._db.execute("DELETE FROM course_people")
        self._db.executemany("INSERT INTO course_people VALUES (NULL, ?, ?, ?, ?)", students)

    def names(self) -> dict[str, str]:
        """By `person_key`, the name that they have played under."""
        return dict(self._db.execute("SELECT person, entrant FROM course_names"))

    def save_names(self, names: Mapping[str, str]) -> None:
        self._db.executemany("REPLACE INTO course_names VALUES (?, ?)", names.items())

    def origins(self) -> dict[tuple[str, str], Origin]:
        """By entrant and version."""
        return {
            (entrant, version): Origin(file, None if late is None else bool(late), remark)
            for entrant, version, file, late, remark in self._db.execute(
                "SELECT * FROM course_hand_ins"
            )
        }

    def save_origin(self, entrant: str, version: str, origin: Origin) -> None:
        query = "REPLACE INTO course_hand_ins VALUES (?, ?, ?, ?, ?)"
        self._db.execute(query, (entrant, version, *origin))

    def accepted(self) -> dict[str, str]:
        """By entrant, the version that a ruling has chosen."""
        return dict(self._db.execute("SELECT entrant, version FROM course_accepted"))

    def accept(self, entrant: str, version: str, before: object) -> None:
        """After a second ruling, `before` is still what came before the first."""
        self._db.execute(
            "INSERT INTO course_accepted VALUES (?1, ?2, ?3)"
            " ON CONFLICT (entrant) DO UPDATE SET version = ?2",
            (entrant, version, json.dumps(before)),
        )

    def undo_accept(self, entrant: str) -> Any:
        """Returns what came before."""
        query = "SELECT before FROM course_accepted WHERE entrant = ?"
        (before,) = self._db.execute(query, (entrant,)).fetchone()
        self._db.execute("DELETE FROM course_accepted WHERE entrant = ?", (entrant,))
        return json.loads(before)

    def answers(self, questions: str) -> dict[str, list[str]]:
        """By version."""
        query = "SELECT version, answers FROM course_answers WHERE questions = ?"
        return {version: json.loads(text) for version, text in self._db.execute(query, [questions])}

    def save_answers(self, questions: str, answers: Mapping[str, list[str]]) -> None:
        rows = [(version, questions, json.dumps(given)) for version, given in answers.items()]
        self._db.executemany("REPLACE INTO course_answers VALUES (?, ?, ?)", rows)

    def alike(self) -> dict[str, list[str]]:
        """By entrant, those that it plays the same as."""
        alike = defaultdict(list)
        for entrant, other in self._db.execute("SELECT * FROM course_alike ORDER BY rowid"):
            alike[entrant].append(other)
        return dict(alike)

    def save_alike(self, alike: Mapping[str, Sequence[str]]) -> None:
        self._db.execute("DELETE FROM course_alike")
        rows = [(entrant, other) for entrant, others in alike.items() for other in others]
        self._db.executemany("INSERT INTO course_alike VALUES (?, ?)", rows)

    def settings(self) -> dict[str, Any]:
        row = self._db.execute("SELECT settings FROM course").fetchone()
        return json.loads(row[0]) if row else {}

    def save_settings(self, settings: Mapping[str, Any]) -> None:
        self._db.execute("REPLACE INTO course VALUES (1, ?)", [json.dumps(settings, default=str)])

    def was_erased(self) -> Callable[[str], bool]:
        """Tells it of a `person_key`."""
        salts = dict(self._db.execute("SELECT hash, salt FROM course_erased"))
        salt = next(iter(salts.values()), b"")
        return lambda key: bool(salts) and _hashed(key, salt) in salts

    def erase(self, entrant: str, alias: str, keys: Iterable[str]) -> None:
        """Forgets where its bots came from, and the people with these keys."""
        row = self._db.execute("SELECT salt FROM course_erased").fetchone()
        salt = row[0] if row else secrets.token_bytes(16)
        for key in keys:
            query = "REPLACE INTO course_erased VALUES (?, ?)"
            self._db.execute(query, (_hashed(key, salt), salt))
            self._db.execute("DELETE FROM course_names WHERE person = ?", (key,))
        for table in ("names", "hand_ins", "accepted", "alike"):
            self._db.execute(f"DELETE FROM course_{table} WHERE entrant = ?", (entrant,))
        self._db.execute("UPDATE course_alike SET other = ? WHERE other = ?", (alias, entrant))


def _hashed(key: str, salt: bytes) -> bytes:
    return hashlib.blake2b(key.encode(errors="replace"), salt=salt, digest_size=16).digest()
