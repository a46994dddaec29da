-- +goose Up
-- From this format on, a line of games.turns may have six dice or none, and
-- seats.boxes may end with each column's Yahtzee bonus.

CREATE TABLE rule_sets (
    seq          INTEGER PRIMARY KEY AUTOINCREMENT, -- the order of creation
    id           TEXT NOT NULL UNIQUE,
    household_id TEXT NOT NULL REFERENCES households (id),
    name         TEXT NOT NULL,
    base         TEXT NOT NULL, -- only for people: the definition needs nothing of it
    archived     BOOLEAN NOT NULL,
    definition   TEXT NOT NULL, -- JSON, never changed: see domain.WrittenRules
    import_id    TEXT NOT NULL -- '' unless an import made it
);
CREATE INDEX rule_sets_by_household ON rule_sets (household_id, seq);
CREATE INDEX games_by_house_rules ON games (rules) WHERE substr(rules, 1, 2) = 'r_';

ALTER TABLE games ADD COLUMN started_at DATETIME NOT NULL DEFAULT '1970-01-01 00:00:00+00:00';
ALTER TABLE games ADD COLUMN next_game TEXT NOT NULL DEFAULT ''; -- the id of its rematch
ALTER TABLE games ADD COLUMN client_id TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN client_players TEXT NOT NULL DEFAULT ''; -- a digest of those sent with client_id
ALTER TABLE games ADD COLUMN search_text TEXT NOT NULL DEFAULT ''; -- name and note, folded; filled in by Go
ALTER TABLE games ADD COLUMN note TEXT NOT NULL DEFAULT '';

-- The games of a day were in the order of seq, which an import can set against that of
-- created_at. So a game starts when it was created, but no earlier than those before it.
-- An imported created_at may lie in the future, which updated_at never does.
UPDATE games SET started_at = latest.created_at
FROM (
    SELECT seq, MAX(MIN(created_at, updated_at)) OVER (PARTITION BY household_id, played_on ORDER BY seq) AS created_at
    FROM games
) AS latest
WHERE latest.seq = games.seq;

DROP INDEX games_by_day;
DROP INDEX games_by_status;
-- With updated_at, asking what has changed reads no game that has not.
CREATE INDEX games_by_day ON games (household_id, played_on, started_at, seq, updated_at);
CREATE INDEX games_by_status ON games (household_id, status, played_on, started_at, seq, rules, id);
CREATE UNIQUE INDEX games_by_client_id ON games (household_id, client_id) WHERE client_id <> '';

ALTER TABLE receipts ADD COLUMN existed BOOLEAN NOT NULL DEFAULT FALSE; -- the game was there before the write

ALTER TABLE access_keys ADD COLUMN follows BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE access_keys ADD COLUMN created_by TEXT NOT NULL DEFAULT ''; -- the id of a key, which may be gone
ALTER TABLE access_keys ADD COLUMN last_used_on TEXT NOT NULL DEFAULT '';
ALTER TABLE access_keys ADD COLUMN expires_at DATETIME;

ALTER TABLE players ADD COLUMN archived BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE players RENAME COLUMN first_key TO former_keys; -- each name_key that it gave up, a line each, oldest first
UPDATE players SET former_keys = '' WHERE former_keys = name_key;
CREATE INDEX players_by_heir ON players (merged_into);
-- Not 0 while a rename or a merge has yet to reach the games before that seq: see player_settling.go.
ALTER TABLE players ADD COLUMN unsettled_before INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_unsettled ON players (household_id) WHERE unsettled_before > 0;

ALTER TABLE imports ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE imports ADD COLUMN number INTEGER NOT NULL DEFAULT 0; -- the order of creation, within its household
UPDATE imports SET number = ranked.number
FROM (
    SELECT id, ROW_NUMBER() OVER (PARTITION BY household_id ORDER BY created_at, rowid) AS number FROM imports
) AS ranked
WHERE ranked.id = imports.id;
