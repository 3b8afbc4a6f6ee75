"""One step of a migration."""

import sqlite3
from collections.abc import Callable

Step = str | Callable[[sqlite3.Connection], None]
"""SQL statements, or a function that changes the database and does not commit."""


def take(step: Step, database: sqlite3.Connection) -> None:
    if callable(step):
        step(database)
        return
    # `executescript` would commit the open transaction.
    statement = ""
    for part in step.split(";"):
        statement += f"{part};"
        if sqlite3.complete_statement(statement):
            database.execute(statement)
            statement = ""
    database.execute(statement)  # an unfinished statement fails here, and is not skipped
