"""A later stage of a course, which still knows who is behind each alias."""

from dataclasses import replace
from pathlib import Path

from arena.bots.saved import saved_entrant
from arena.contests.tournament.field import Field, Intake
from arena.course.tables import CourseTables
from arena.model.events import Listener
from arena.model.settings import Entrant, LeftOut, Settings
from arena.results.store import ORGANISER, Store, StoreWriter


class Qualified(Intake):
    def __init__(self, earlier: Path) -> None:
        super().__init__()
        with Store.open(earlier, ORGANISER) as store:
            tables = CourseTables(store)
            self._students, self._origins = tables.students(), tables.origins()

    def take_in(
        self, settings: Settings, withdrawn: set[str], store: StoreWriter, on_event: Listener
    ) -> tuple[list[Entrant], list[LeftOut]]:
        """What a ruling has accepted in this stage takes the place of what qualified."""
        entrants = {entrant.name: entrant for entrant in settings.entrants}
        for name, version in CourseTables(store).accepted().items():
            accepted = saved_entrant(store.folder, name, version)
            entrants[name] = replace(accepted, sandbox=settings.sandbox)
        settings = replace(settings, entrants=tuple(entrants.values()))
        return super().take_in(settings, withdrawn, store, on_event)

    def entered(
        self, field: Field, settings: Settings, store: StoreWriter, on_event: Listener
    ) -> None:
        tables, versions = CourseTables(store), {one.name: one.version for one in store.entrants()}
        with store.transaction():
            tables.save_students(one for one in self._students if one.entrant in versions)
            for name, version in versions.items() & self._origins.keys():
                tables.save_origin(name, version, self._origins[name, version])
