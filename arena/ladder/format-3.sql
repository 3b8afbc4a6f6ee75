-- A ladder is one from its first invitation, before it has any terms.
INSERT OR IGNORE INTO tournament
SELECT 1, '{"kind": "ladder"}' FROM ladder UNION SELECT 1, '{"kind": "ladder"}' FROM ladder_keys;

-- What a ladder's bots say is never public.
UPDATE tournament SET settings = json_set(settings, '$.publish_notes', json('false'))
WHERE EXISTS (SELECT 1 FROM ladder);
UPDATE entrants SET is_own = 0 WHERE EXISTS (SELECT 1 FROM ladder);
