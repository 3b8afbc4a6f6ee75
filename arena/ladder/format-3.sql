-- A ladder is one from its first invitation, before it has any terms.
INSERT OR IGNORE INTO tournament
SELECT 1, '{"kind": "ladder"}' FROM ladder UNION SELECT 1, '{"kind": "ladder"}' FROM ladder_keys;

-- What a ladder's bots say is never public.
UPDATE tournament SET settings = json_set(settings, '$.publish_notes', json('false'))
WHERE EXISTS (SELECT 1 FROM ladder);
UPDATE entrants SET is_own = 0 WHERE EXISTS (SELECT 1 FROM ladder);

-- Its own settings, as JSON, from the first start of this format; and the season before it.
ALTER TABLE ladder ADD COLUMN settings TEXT;
ALTER TABLE ladder ADD COLUMN follows TEXT;

-- Open links. One that has been closed is kept, so that whoever holds it can be told so.
CREATE TABLE ladder_links (hash BLOB PRIMARY KEY, is_open INTEGER NOT NULL);
