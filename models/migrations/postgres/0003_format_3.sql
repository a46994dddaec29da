-- +goose Up
-- The columns are explained in the SQLite migration of the same number.
CREATE TABLE invitations (
    hash           BYTEA PRIMARY KEY,
    household_id   TEXT NOT NULL REFERENCES households (id),
    expires_at     TIMESTAMPTZ NOT NULL,
    role           TEXT NOT NULL,
    game_id        TEXT NOT NULL,
    follows        BOOLEAN NOT NULL,
    label          TEXT NOT NULL,
    created_by     TEXT REFERENCES access_keys (id) ON DELETE CASCADE,
    key_expires_at TIMESTAMPTZ
);
CREATE INDEX invitations_by_household ON invitations (household_id);
CREATE INDEX invitations_by_maker ON invitations (created_by);

ALTER TABLE access_keys ADD COLUMN stops_at TEXT NOT NULL DEFAULT '';
UPDATE access_keys SET stops_at = COALESCE((
    WITH RECURSIVE chain AS (
        SELECT id, next_game, played_on AS first_day, FALSE AS beyond FROM games WHERE id = access_keys.game_id
        UNION
        SELECT games.id, games.next_game, first_day,
            games.created_at < access_keys.created_at AND (games.played_on <> first_day OR first_day = '')
        FROM chain JOIN games ON games.id = chain.next_game
        WHERE NOT beyond
    ) SELECT id FROM chain WHERE beyond
), '') WHERE follows;

CREATE TABLE erased_households (
    id       TEXT PRIMARY KEY,
    scrubbed BOOLEAN NOT NULL
);
INSERT INTO erased_households (id, scrubbed) SELECT id, FALSE FROM households WHERE erasing;

CREATE TABLE revisions (
    game_seq BIGINT NOT NULL REFERENCES games (seq) ON DELETE CASCADE,
    version  BIGINT NOT NULL,
    at       TIMESTAMPTZ NOT NULL,
    action   TEXT NOT NULL,
    by_key   TEXT NOT NULL,
    by_label TEXT NOT NULL,
    turn_id  INTEGER NOT NULL,
    finished BOOLEAN NOT NULL,
    game     TEXT NOT NULL,
    PRIMARY KEY (game_seq, version)
);

ALTER TABLE players ADD COLUMN merged_via TEXT NOT NULL DEFAULT '';
UPDATE players SET merged_via = merged_into;
ALTER TABLE players ADD COLUMN foreign_ids TEXT NOT NULL DEFAULT '';

ALTER TABLE games ADD COLUMN changed_at TIMESTAMPTZ;
UPDATE games SET changed_at = COALESCE(finished_at, updated_at)
WHERE import_id = '' AND EXISTS (SELECT 1 FROM seats WHERE game_seq = games.seq AND entry = 'dice')
    OR version > CASE next_game WHEN '' THEN 1 ELSE 2 END + (
        SELECT SUM(
            CASE former_keys WHEN '' THEN 0 ELSE 1 + length(former_keys) - length(replace(former_keys, chr(10), '')) END
            + (SELECT COUNT(*) FROM players merged WHERE merged.merged_into = players.id)
        ) FROM seats JOIN players ON players.id = player_id WHERE game_seq = games.seq
    );

-- What the other servers are still to be told: see internal/postgres/notices.go. After a crash they read all again.
CREATE UNLOGGED TABLE notices (
    seq     BIGINT GENERATED ALWAYS AS IDENTITY,
    payload TEXT NOT NULL
);

ALTER TABLE households ADD COLUMN importer TEXT NOT NULL DEFAULT '';

ALTER TABLE imports ADD COLUMN header TEXT NOT NULL DEFAULT '';
ALTER TABLE imports ADD COLUMN choices TEXT NOT NULL DEFAULT '';

ALTER TABLE games ADD COLUMN tag TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN tag_key TEXT NOT NULL DEFAULT '';
CREATE INDEX games_by_tag ON games (household_id, tag_key, status, played_on, started_at, seq) WHERE tag_key <> '';

ALTER TABLE players ADD COLUMN search_key TEXT NOT NULL DEFAULT '';
CREATE INDEX players_by_search_key ON players (household_id, search_key);

ALTER TABLE players ADD COLUMN colour INTEGER NOT NULL DEFAULT 0;
UPDATE players SET colour = ranked.place - 1 FROM (
    SELECT id, ROW_NUMBER() OVER (
        PARTITION BY household_id ORDER BY (SELECT COUNT(*) FROM seats WHERE player_id = players.id) DESC, id
    ) AS place FROM players
) AS ranked WHERE ranked.id = players.id;
CREATE INDEX players_by_colour ON players (household_id, colour);
