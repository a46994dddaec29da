-- +goose Up
-- The columns are explained in the SQLite migration of the same number.
CREATE TABLE rule_sets (
    seq          BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id           TEXT NOT NULL UNIQUE,
    household_id TEXT NOT NULL REFERENCES households (id),
    name         TEXT NOT NULL,
    base         TEXT NOT NULL,
    archived     BOOLEAN NOT NULL,
    definition   TEXT NOT NULL,
    import_id    TEXT NOT NULL
);
CREATE INDEX rule_sets_by_household ON rule_sets (household_id, seq);
CREATE INDEX games_by_house_rules ON games (rules) WHERE substr(rules, 1, 2) = 'r_';

ALTER TABLE games ADD COLUMN started_at TIMESTAMPTZ NOT NULL DEFAULT '1970-01-01 00:00:00+00:00';
ALTER TABLE games ADD COLUMN next_game TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN client_id TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN client_players TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN search_text TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN note TEXT NOT NULL DEFAULT '';

UPDATE games SET started_at = latest.created_at
FROM (
    SELECT seq, MAX(LEAST(created_at, updated_at)) OVER (PARTITION BY household_id, played_on ORDER BY seq) AS created_at
    FROM games
) AS latest
WHERE latest.seq = games.seq;

DROP INDEX games_by_day;
DROP INDEX games_by_status;
CREATE INDEX games_by_day ON games (household_id, played_on, started_at, seq, updated_at);
CREATE INDEX games_by_status ON games (household_id, status, played_on, started_at, seq, rules, id);
CREATE UNIQUE INDEX games_by_client_id ON games (household_id, client_id) WHERE client_id <> '';

ALTER TABLE receipts ADD COLUMN existed BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE access_keys ADD COLUMN follows BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE access_keys ADD COLUMN created_by TEXT NOT NULL DEFAULT '';
ALTER TABLE access_keys ADD COLUMN last_used_on TEXT NOT NULL DEFAULT '';
ALTER TABLE access_keys ADD COLUMN expires_at TIMESTAMPTZ;

ALTER TABLE players ADD COLUMN archived BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE players RENAME COLUMN first_key TO former_keys;
UPDATE players SET former_keys = '' WHERE former_keys = name_key;
CREATE INDEX players_by_heir ON players (merged_into);
ALTER TABLE players ADD COLUMN unsettled_before BIGINT NOT NULL DEFAULT 0;
CREATE INDEX players_unsettled ON players (household_id) WHERE unsettled_before > 0;

ALTER TABLE imports ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE imports ADD COLUMN number INTEGER NOT NULL DEFAULT 0;
UPDATE imports SET number = ranked.number
FROM (
    SELECT id, ROW_NUMBER() OVER (PARTITION BY household_id ORDER BY created_at, ctid) AS number FROM imports
) AS ranked
WHERE ranked.id = imports.id;
