"""Whose an attempt is. An author is one person, or a team."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from arena.config.roster import MOST_WORDS_IN_ID, Person, Roster, Words, words_of
from arena.course.attempts import COPY_NUMBER, YEAR_FIRST, Attempt, Sender, stem_of


@dataclass(eq=False)
class Author:
    people: list[Person]
    name: str = ""
    """The entrant's, which is public. Empty until an alias is drawn, if a site wrote theirs."""
    attempts: list[Attempt] = field(default_factory=list)


class Register:
    """Looks people up on a roster."""

    def __init__(self, roster: Roster) -> None:
        self.site = roster.site
        self._authors: dict[Person, Author] = {}
        self._teams: dict[Words, Author] = {}
        self._by_id: dict[Words, list[Person]] = defaultdict(list)
        self._by_name: dict[Words, list[Person]] = defaultdict(list)
        teams: dict[str, Author] = {}
        for person in roster.people:
            author = Author([], person.team or ("" if roster.site else person.name))
            if person.team:
                author = self._teams[words_of(person.team)] = teams.setdefault(person.team, author)
            author.people.append(person)
            self._authors[person] = author
            self._by_name[_in_any_order(person.name)].append(person)
            for id in person.ids:
                self._by_id[id].append(person)
        self.authors = list(dict.fromkeys(self._authors.values()))

    def is_id(self, text: str) -> bool:
        return words_of(text) in self._by_id

    def owners(self, attempt: Attempt) -> tuple[list[Author], list[Person]]:
        """All whose it may be, and those of their people who may have sent it."""
        if not attempt.site:
            people = self._named_in(attempt)
        elif team := self._teams.get(words_of(attempt.senders[0].name)):
            return [team], []
        else:
            people = [person for sender in attempt.senders for person in self._who_is(sender)]
            if not (people or self.site):
                # A teacher's own roster may have ids that the site lacks, which students type.
                people = self._ids_in(" ".join(self._typed(attempt)))
        return list(dict.fromkeys(self._authors[person] for person in people)), people

    def without_ids_like_dates(self, name: str) -> str:
        """A student's number may well be 20240315."""
        return re.sub(r"(?<!\d)\d{8}(?!\d)", lambda n: "x" * 8 if self.is_id(n[0]) else n[0], name)

    def _who_is(self, sender: Sender) -> list[Person]:
        """More than one if the id and the name disagree, or the name is all there is to go by."""
        by_id = next(filter(None, (self._by_id.get(words_of(id)) for id in sender.ids)), [])
        # Canvas's own id may happen to be another student's number at the school.
        by_id = [p for p in by_id if p.ids[0] in map(words_of, sender.ids)] or by_id
        # Brightspace may put the username before the name.
        logins = [p for p in self._ids_in(sender.name) if set(words_of(p.name)) < _words(sender)]
        by_name = logins or self._by_name.get(_in_any_order(sender.name), [])
        if agreed := [person for person in by_id if person in by_name]:
            return agreed
        # Moodle's number for a group, and Brightspace's for a person, are in no gradebook.
        if self.site and len(_words(sender)) > 1:
            by_id = [p for p in by_id if p.name == p.id or _words(sender) & set(words_of(p.name))]
        return by_id + by_name

    def _named_in(self, attempt: Attempt) -> list[Person]:
        name = attempt.source.name
        if stamp := YEAR_FIRST.search(self.without_ids_like_dates(name)):
            name = f"{name[: stamp.start()]} {name[stamp.end() :]}"
        people = self._ids_in(name)
        if len(people) > 1:
            stem = COPY_NUMBER.sub("", stem_of(attempt.source))
            return [person for person in self._ids_in(stem) if person in people] or people
        return people

    def _typed(self, attempt: Attempt) -> Iterable[str]:
        yield attempt.senders[0].name
        yield from (name for name, path in attempt.files.items() if name != path.name)

    def _ids_in(self, text: str) -> list[Person]:
        """Whose ids are whole words of it. `ann-marie` is not also `ann`, if both are ids."""
        words = words_of(text)
        spans = [
            (start, end)
            for start in range(len(words))
            for end in range(start + 1, min(start + MOST_WORDS_IN_ID, len(words)) + 1)
            if words[start:end] in self._by_id
        ]
        inner = {(a, b) for a, b in spans for c, d in spans if c <= a and b <= d and b - a < d - c}
        found = (self._by_id[words[a:b]] for a, b in spans if (a, b) not in inner)
        return list(dict.fromkeys(person for people in found for person in people))


def _words(sender: Sender) -> set[str]:
    return set(words_of(sender.name))


def _in_any_order(name: str) -> Words:
    return tuple(sorted(words_of(name)))
