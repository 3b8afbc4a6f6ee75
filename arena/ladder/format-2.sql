-- Released, and so never edited.

CREATE TABLE ladder (one INTEGER PRIMARY KEY CHECK (one = 1), url TEXT NOT NULL);

CREATE TABLE ladder_keys (name TEXT PRIMARY KEY, hash BLOB NOT NULL UNIQUE);
CREATE TABLE ladder_sign_ins (hash BLOB PRIMARY KEY, name TEXT NOT NULL, made_at REAL NOT NULL);

CREATE TABLE ladder_uploads (
    row INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    number INTEGER NOT NULL,
    file TEXT NOT NULL,
    size INTEGER NOT NULL,
    received_at REAL NOT NULL,
    state TEXT NOT NULL,
    version TEXT NOT NULL,
    report TEXT NOT NULL,
    UNIQUE (name, number)
);
CREATE INDEX ladder_uploads_waiting ON ladder_uploads (row) WHERE state IN ('queued', 'checking');

-- The last row of `matches` when a version first became active, and when it last did.
CREATE TABLE ladder_versions (
    name TEXT, version TEXT, first_active INTEGER NOT NULL, last_active INTEGER NOT NULL,
    PRIMARY KEY (name, version)
) WITHOUT ROWID;

-- Each version's latest rating. Once it is replaced, this stands for it in the fit.
CREATE TABLE ladder_ratings (
    name TEXT, version TEXT, game TEXT,
    mu REAL NOT NULL, sigma REAL NOT NULL, matches INTEGER NOT NULL,
    PRIMARY KEY (name, version, game)
) WITHOUT ROWID;

CREATE TABLE ladder_history (
    name TEXT, at REAL, version TEXT NOT NULL, mu REAL NOT NULL, sigma REAL NOT NULL,
    PRIMARY KEY (name, at)
) WITHOUT ROWID;

-- A challenge's number is the round of its match.
CREATE TABLE ladder_challenges (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    game TEXT NOT NULL,
    bots TEXT NOT NULL,
    asked_at REAL NOT NULL,
    waiting INTEGER NOT NULL
);
CREATE INDEX ladder_challenges_asked ON ladder_challenges (name, asked_at);
CREATE INDEX ladder_challenges_waiting ON ladder_challenges (number) WHERE waiting;
