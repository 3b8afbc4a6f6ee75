"""`arena erase`: forgets a person who asks for it. Everybody else's results stay as they are."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from arena.bots.source.entries import remove_folder
from arena.contests import rulings
from arena.contests.tokens import TOKENS
from arena.course.aliases import new_alias, person_key
from arena.course.students import student_named
from arena.course.tables import CourseTables, Student
from arena.model.errors import InputError, WorkError
from arena.model.files import whole
from arena.model.text import counted, file_name, listed
from arena.pairing import PAIRINGS
from arena.results.store import ORGANISER, Store, StoreWriter, erasure
from arena.results.store.folder import ENTRANTS, LOGS
from arena.results.store.schema import DATABASE

_SHORTEST_WORD = 3
"""A shorter name or id would match too much of what others wrote."""


def erase(folder: Path, who: str, confirm: Callable[[str], None]) -> list[str]:
    """`confirm` gets a question, and raises unless the answer is yes."""
    earlier = [path.parent for path in sorted(folder.glob(f"previous-*/{DATABASE}"))]
    found: dict[Path, tuple[str, list[Student]]] = {}
    refusal = None
    for place in (folder, *earlier):
        # An earlier tournament in the folder may have known them under another alias.
        people = [person for _, named in found.values() for person in named]
        for name in (who, *(person.id or person.name for person in people)):
            try:
                with Store.open(place, ORGANISER) as store:
                    found[place] = student_named(store, name)
                break
            except InputError as error:
                refusal = refusal or error
    if refusal and (not found or "give one of" in str(refusal)):
        raise refusal
    entrant, people = next(iter(found.values()))
    named = listed(
        [f"{one.name} ({one.id})" if one.id else one.name for one in people] or [entrant]
    )
    confirm(f"Erase {named}, and the bots of {entrant}, from {folder} for good?")
    done = [_erase_in(place, entrant, people) for place, (entrant, people) in found.items()]
    return [*done, "Downloads, rosters, backups, reports and feedback elsewhere are not touched."]


def _erase_in(folder: Path, entrant: str, people: list[Student]) -> str:
    with rulings.ruling(folder, "erase", is_alone=True) as store:
        tables, stored = CourseTables(store), store.entrants()
        others = [one for one in tables.students() if one not in people]
        # A team keeps its name while it has other people.
        is_shared = any(one.entrant == entrant for one in others)
        alias = entrant if is_shared else new_alias({one.name for one in stored})
        scrub = _scrubber(people, "" if is_shared else entrant, alias)
        # Files first: if this is cut short, the name is still there to erase again.
        _remove_files(
            folder, entrant, {one.name for one in stored} | {one.entrant for one in others}, scrub
        )
        matches = sum(1 for _ in store.matches(bot=entrant))
        if store.kind.erase:
            store.kind.erase(store, entrant, alias)
        erasure.rename(store, entrant, alias)
        erasure.scrub_texts(store, scrub)
        tables.save_students(others)
        tables.erase(entrant, alias, [person_key(one.name, one.id) for one in people])
        store.note("erase", alias, "")
        _retire(store, alias)
    with StoreWriter.open(folder, command="erase") as store:
        if not erasure.wipe_free_space(store):
            raise WorkError(
                f"{entrant} is erased, but another program is reading {folder}, so the database's "
                "log may keep traces until that program ends"
            )
    return f"Erased from {folder}. Its {counted(matches, 'match')} stay, under the name {alias}."


def _retire(store: StoreWriter, alias: str) -> None:
    """In a bracket it keeps its place, or those that it beat would move up."""
    pairing = PAIRINGS.get(store.tournament.pairing)
    if not (pairing and pairing.is_bracket):
        store.leave_out(alias)


def _scrubber(people: list[Student], entrant: str, alias: str) -> erasure.Scrub:
    spellings = {entrant}
    for person in people:
        last, comma, first = person.name.partition(", ")
        spellings |= {person.name, person.id, person_key("", person.id)}
        spellings |= {f"{first} {last}", last + first} if comma else set()
    words = sorted((one for one in spellings if len(one) >= _SHORTEST_WORD), key=len, reverse=True)
    pattern = "|".join(map(re.escape, words)) or "(?!)"
    whole_words = re.compile(rf"(?<![^\W_])(?:{pattern})(?![^\W_])", re.IGNORECASE)
    return lambda text: whole_words.sub(alias, text)


def _remove_files(folder: Path, entrant: str, known: set[str], scrub: erasure.Scrub) -> None:
    """A dry run builds and logs under aliases that are not kept, so those files go too."""
    remove_folder(folder / ENTRANTS / file_name(entrant))
    remove_folder(folder / "builds")
    others = {file_name(name) for name in known - {entrant}}
    for log in (folder / LOGS).glob("*"):
        if re.sub(r"(\.build)?\.log(\.\w+)?$", "", log.name) not in others and log.is_file():
            log.unlink()
        elif log.is_file():
            text = log.read_bytes().decode(errors="surrogateescape")
            if scrub(text) != text:
                log.write_bytes(scrub(text).encode(errors="surrogateescape"))
    with suppress(FileNotFoundError):
        tokens = json.loads((folder / TOKENS).read_bytes())
        if tokens.pop(entrant, None):
            with whole(folder / TOKENS, private=True) as file:
                file.write(json.dumps(tokens, indent=2).encode())
