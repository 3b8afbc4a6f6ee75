"""A later stage of a course, which still knows who is behind each alias."""

from pathlib import Path

from arena.contests.tournament.field import Field, Intake
from arena.course.tables import CourseTables
from arena.model.events import Listener
from arena.model.settings import Settings
from arena.results.store import ORGANISER, Store, StoreWriter


class Qualified(Intake):
    def __init__(self, earlier: Path) -> None:
        super().__init__()
        with Store.open(earlier, ORGANISER) as store:
            tables = CourseTables(store)
            self._students, self._origins = tables.students(), tables.origins()

    def entered(
        self, field: Field, settings: Settings, store: StoreWriter, on_event: Listener
    ) -> None:
        tables, versions = CourseTables(store), {one.name: one.version for one in store.entrants()}
        with store.transaction():
            tables.save_students(one for one in self._students if one.entrant in versions)
            for name, version in versions.items() & self._origins.keys():
                tables.save_origin(name, version, self._origins[name, version])
