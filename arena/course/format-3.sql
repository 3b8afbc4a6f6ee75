-- The students, in the roster's order. `entrant` is the only one of these that is public.
CREATE TABLE course_people (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL, id TEXT NOT NULL, team TEXT NOT NULL, entrant TEXT NOT NULL
);
INSERT INTO course_people SELECT NULL, value, '', '', value
FROM tournament, json_each(settings, '$.roster');
UPDATE tournament SET settings = json_remove(settings, '$.roster');

-- The name that each person plays under, by their id. It outlasts their line on the roster.
CREATE TABLE course_names (person TEXT PRIMARY KEY, entrant TEXT NOT NULL) WITHOUT ROWID;

-- Salted hashes of the ids of those who were erased, so that no later run takes them in again.
CREATE TABLE course_erased (hash BLOB PRIMARY KEY, salt BLOB NOT NULL) WITHOUT ROWID;

-- Where each version came from. `remark` says why it plays in place of a later hand-in.
CREATE TABLE course_hand_ins (
    entrant TEXT, version TEXT, file TEXT NOT NULL, late INTEGER, remark TEXT NOT NULL,
    PRIMARY KEY (entrant, version)
) WITHOUT ROWID;

-- `before` is JSON: what `arena restore` puts back.
CREATE TABLE course_accepted (
    entrant TEXT PRIMARY KEY, version TEXT NOT NULL, before TEXT NOT NULL
) WITHOUT ROWID;

-- What a version answered in the positions that every hand-in is asked.
CREATE TABLE course_answers (
    version TEXT, questions TEXT, answers TEXT NOT NULL, PRIMARY KEY (version, questions)
) WITHOUT ROWID;
CREATE TABLE course_alike (entrant TEXT NOT NULL, other TEXT NOT NULL);

-- How the latest run read its hand-ins, as JSON, for `arena accept` to read one in the same way.
CREATE TABLE course (one INTEGER PRIMARY KEY CHECK (one = 1), settings TEXT NOT NULL);
