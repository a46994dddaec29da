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
