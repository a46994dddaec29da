-- +goose Up
-- A code that becomes a key once. The columns from role on are that key's.
CREATE TABLE invitations (
    hash           BLOB PRIMARY KEY, -- SHA-256; the code itself is never stored
    household_id   TEXT NOT NULL REFERENCES households (id),
    expires_at     DATETIME NOT NULL,
    role           TEXT NOT NULL,
    game_id        TEXT NOT NULL,
    follows        BOOLEAN NOT NULL,
    label          TEXT NOT NULL,
    created_by     TEXT REFERENCES access_keys (id) ON DELETE CASCADE, -- NULL if no key made it
    key_expires_at DATETIME
);
CREATE INDEX invitations_by_household ON invitations (household_id);
CREATE INDEX invitations_by_maker ON invitations (created_by);

-- The first rematch that a following key does not reach: one from another day, which was there before the key.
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

-- One row, for what the owner has chosen in place of a flag.
CREATE TABLE server_settings (
    lan BOOLEAN NOT NULL
);
INSERT INTO server_settings (lan) VALUES (FALSE);

-- The households that were erased, so that restoring an older backup does not bring them back.
CREATE TABLE erased_households (
    id       TEXT PRIMARY KEY,
    scrubbed BOOLEAN NOT NULL -- the file has been rebuilt since
);
INSERT INTO erased_households (id, scrubbed) SELECT id, FALSE FROM households WHERE erasing;

-- A game as it was before a write that took a result away.
CREATE TABLE revisions (
    game_seq INTEGER NOT NULL REFERENCES games (seq) ON DELETE CASCADE,
    version  INTEGER NOT NULL, -- the game's, before that write
    at       DATETIME NOT NULL,
    action   TEXT NOT NULL,
    by_key   TEXT NOT NULL, -- '' if no key made the write. The key may be gone.
    by_label TEXT NOT NULL,
    turn_id  INTEGER NOT NULL, -- 0 unless the write was about one turn
    finished BOOLEAN NOT NULL,
    game     TEXT NOT NULL, -- JSON: see snapshot in revision_row.go
    PRIMARY KEY (game_seq, version)
);

-- From this format on a merge leaves seats.player_id alone, so that it can be undone.
-- merged_into leads to the last heir, and merged_via to the player whom the merge named. An import leaves that ''.
ALTER TABLE players ADD COLUMN merged_via TEXT NOT NULL DEFAULT '';
UPDATE players SET merged_via = merged_into;
ALTER TABLE players ADD COLUMN foreign_ids TEXT NOT NULL DEFAULT ''; -- those that imports knew them by, between spaces

-- The last write to a game's own turns, seats, settings or note. It is NULL for an imported or a past game that has had
-- none. Earlier formats did not say, so such a game counts as changed if its version is higher than its rematch
-- and its players' renames and merges can explain.
ALTER TABLE games ADD COLUMN changed_at DATETIME;
UPDATE games SET changed_at = COALESCE(finished_at, updated_at)
WHERE import_id = '' AND EXISTS (SELECT 1 FROM seats WHERE game_seq = games.seq AND entry = 'dice')
    OR version > CASE next_game WHEN '' THEN 1 ELSE 2 END + (
        SELECT SUM(
            CASE former_keys WHEN '' THEN 0 ELSE 1 + length(former_keys) - length(replace(former_keys, char(10), '')) END
            + (SELECT COUNT(*) FROM players merged WHERE merged.merged_into = players.id)
        ) FROM seats JOIN players ON players.id = player_id WHERE game_seq = games.seq
    );

-- With these columns, the manifest reads no game's long row.
DROP INDEX games_by_creation;
CREATE INDEX games_by_creation ON games (household_id, seq, id, version, status);

-- The token of the import that began last. An earlier one that is still running stops.
ALTER TABLE households ADD COLUMN importer TEXT NOT NULL DEFAULT '';

-- How a file was read: the start of its header, and the parameters that settled what it left open, as a query.
ALTER TABLE imports ADD COLUMN header TEXT NOT NULL DEFAULT '';
ALTER TABLE imports ADD COLUMN choices TEXT NOT NULL DEFAULT '';

ALTER TABLE games ADD COLUMN tag TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN tag_key TEXT NOT NULL DEFAULT ''; -- folded, as names are compared
CREATE INDEX games_by_tag ON games (household_id, tag_key, status, played_on, started_at, seq) WHERE tag_key <> '';

-- The name without its accents. Go fills it in, and takes them out of games.search_text too.
ALTER TABLE players ADD COLUMN search_key TEXT NOT NULL DEFAULT '';
CREATE INDEX players_by_search_key ON players (household_id, search_key);

-- Those who have played most get the first colours, which differ most.
ALTER TABLE players ADD COLUMN colour INTEGER NOT NULL DEFAULT 0;
UPDATE players SET colour = ranked.place - 1 FROM (
    SELECT id, ROW_NUMBER() OVER (
        PARTITION BY household_id ORDER BY (SELECT COUNT(*) FROM seats WHERE player_id = players.id) DESC, id
    ) AS place FROM players
) AS ranked WHERE ranked.id = players.id;
CREATE INDEX players_by_colour ON players (household_id, colour);
