"""How each course site lays out its download: who handed in what, and when.

Each reader takes the inbox's files and folders that fit its site, and gives their attempts. What
it takes and puts in no attempt is the site's own.
"""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

from arena.bots.source.layout import MANIFEST, is_program_name
from arena.course.attempts import YEAR_FIRST, Attempt, Sender, parsed_time, time_in
from arena.model.decoding import text_file
from arena.model.errors import InputError

Files = dict[str, Path]
"""Those that no site has taken yet, by name."""

# alderash_LATE_4101_990011_bot.py. With anonymous grading, LATE_anon_x7Fk2_990011_bot.py.
_CANVAS = re.compile(
    r"(?:(?P<name>\w*?)_)??(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]{5}|\d{1,20})_"
    r"(?:(?P<upload>\d{1,20})_(?P<file>.+)|(?:text|link)\.html)"
)
_CANVAS_COPY = re.compile(r"-\d{1,3}(?=(\.tar)?\.\w+\Z)")
# Ash Alder_7301_assignsubmission_file/bot.py, or without folders, ..._file_bot.py.
_MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z]+)(?:_(?P<file>.*))?"
)
# Homework 3_aalder_attempt_2026-09-29-21-15-58_bot.py, beside the receipt ..._58.txt.
_BLACKBOARD = re.compile(
    r"(?P<start>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
# 50311-88201 - Ash Alder - Sep 29, 2026 915 PM/bot.py, or without folders, ... PM - bot.py.
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - "
    r"(?P<time>(?:(?! - ).)*\d{4}(?:(?! - ).)*)(?: - (?P<file>.+))?"
)
_GRADESCOPE = "submission_metadata.yml"
_MOST_METADATA_MB = 64
_MOST_METADATA_DEPTH = 100


def site_attempts(files: Files, is_canvas_id: Callable[[str], bool]) -> Iterator[Attempt]:
    """Takes out of `files` all that a site wrote."""
    for read in (_gradescope, _moodle, _blackboard, _brightspace):
        yield from read(files)
    yield from _canvas(files, is_canvas_id)


def is_named_by_a_site(name: str) -> bool:
    return bool(_MOODLE.fullmatch(name) or _BRIGHTSPACE.fullmatch(name))


def _take(files: Files, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], Path]]:
    for found in filter(None, map(pattern.fullmatch, list(files))):
        yield found, files.pop(found[0])


def _moodle(files: Files) -> Iterator[Attempt]:
    """It gives only the latest attempt."""
    attempts: dict[object, Attempt] = {}
    for found, path in _take(files, _MOODLE):
        if found["plugin"] == "file":
            sender = Sender([found["id"]] if found["id"] else [], found["name"])
            attempt = attempts.setdefault(
                found.group("name", "id"), Attempt({}, "Moodle", [sender])
            )
            attempt.files[found["file"] or path.name] = path
    yield from attempts.values()


def _brightspace(files: Files) -> Iterator[Attempt]:
    attempts: dict[object, Attempt] = {}
    for found, path in _take(files, _BRIGHTSPACE):
        sender = Sender([found["id"]], found["name"])
        new = Attempt({}, "Brightspace", [sender], time_in(found["time"]))
        attempts.setdefault(found.group("id", "time"), new).files[found["file"] or path.name] = path
    if attempts:
        files.pop("index.html", None)
    yield from attempts.values()


def _blackboard(files: Files) -> Iterator[Attempt]:
    groups: dict[tuple[str, ...], Files] = defaultdict(dict)
    for found, path in _take(files, _BLACKBOARD):
        groups[found.group("start", "time")][found["file"] or ""] = path
    starts = [start.split("_")[:-1] for start, _ in groups]
    shared = takewhile(lambda words: len(set(words)) == 1, zip(*starts, strict=False))
    assignment = "".join(f"{words[0]}_" for words in shared)
    for (start, time), given in groups.items():
        receipt = _text(given.pop("")) if "" in given else ""
        if named := re.match(r"Name: (.*) \((.+)\)\s*$", receipt, re.MULTILINE):
            sender = Sender([named[2]], named[1])
        else:
            # The assignment's name and the username may both hold underscores.
            username = start.removeprefix(assignment)
            ends = [start[at.end() :] for at in re.finditer("_", start)] or [start]
            sender = Sender([end for end in ends if end.endswith(username)], username)
        renamed = re.findall(r"Original filename: ([^/\n]+)\n\s*Filename: (.+)", receipt)
        originals = {now.strip(): original.strip() for original, now in renamed}
        as_given = {originals.get(path.name, name): path for name, path in given.items()}
        if given:
            files_of_it = as_given if len(as_given) == len(given) else given
            yield Attempt(files_of_it, "Blackboard", [sender], time_in(time))


def _canvas(files: Files, is_id: Callable[[str], bool]) -> Iterator[Attempt]:
    """It gives only the latest attempt, but a folder may hold several downloads."""
    groups = defaultdict(list)
    for found in filter(None, map(_CANVAS.fullmatch, list(files))):
        # Anybody's file may have two numbers in its name, such as a date.
        stamp = YEAR_FIRST.search(found[0], found.start("id"))
        is_date = stamp and stamp.start() < found.end("upload") and len(stamp[0]) > len("20260929")
        has_name = found["name"] is not None or found["id"].startswith("anon")
        if has_name and not is_date and is_id(found["id"]):
            path = files.pop(found[0])
            if found["file"]:
                groups[found["id"], bool(found["late"])].append((int(found["upload"]), found, path))
    for (id, late), uploads in groups.items():
        sender, given = Sender([id], uploads[0][1]["name"] or ""), Files()
        code = "".join(_text(path) for _, found, path in uploads if _is_code(found["file"]))
        renewed, last = set[str](), 0
        for upload, found, path in sorted(uploads, key=lambda upload: upload[0]):
            # Canvas turns a second bot.py into bot-1.py. The code may show that it did not.
            name = found["file"] if found["file"] in code else _CANVAS_COPY.sub("", found["file"])
            if name in renewed:  # A name that comes again begins the next attempt.
                yield Attempt(dict(given), "Canvas", [sender], upload=last, late=late)
                renewed.clear()
            renewed.add(name)
            given[name], last = path, upload
        yield Attempt(given, "Canvas", [sender], upload=last, late=late)


def _gradescope(files: Files) -> Iterator[Attempt]:
    """It gives the active submission of each student or group."""
    if _GRADESCOPE not in files or not any(re.match(r"submission_\d", name) for name in files):
        return
    path = files.pop(_GRADESCOPE)
    try:
        for name, about in _yaml(path).items():
            senders = [
                Sender([one[key] for key in (":sid", ":email") if one.get(key)], one[":name"])
                for one in about[":submitters"]
            ]
            if name in files and senders:
                time = parsed_time(about.get(":created_at", ""))
                yield Attempt({name: files.pop(name)}, "Gradescope", senders, time)
    except (AttributeError, KeyError, TypeError):
        raise InputError(f"{path.name} does not list submitters as Gradescope does") from None


def _yaml(path: Path) -> Any:
    """Every value stays text, so an id keeps its zeros."""
    import yaml

    with text_file(path, _MOST_METADATA_MB) as lines:
        text, depth, loader = "".join(lines), 0, getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        try:
            for event in yaml.parse(text, loader):
                depth += isinstance(event, yaml.CollectionStartEvent)
                depth -= isinstance(event, yaml.CollectionEndEvent)
                if depth > _MOST_METADATA_DEPTH:
                    raise InputError(f"is nested more than {_MOST_METADATA_DEPTH} deep")
            return yaml.load(text, loader)
        except yaml.YAMLError as error:
            raise InputError(f"is not valid YAML: {error}") from None


def _is_code(name: str) -> bool:
    return is_program_name(name) or _CANVAS_COPY.sub("", name) == MANIFEST


def _text(path: Path) -> str:
    if os.path.isfile(path):
        with suppress(InputError), text_file(path, 1) as lines:
            return "".join(lines)
    return ""
