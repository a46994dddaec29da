-- +goose Up
CREATE TABLE households (
    id         TEXT PRIMARY KEY,
    home       BOOLEAN NOT NULL,
    name       TEXT NOT NULL,
    time_zone  TEXT NOT NULL, -- '' follows the server
    erasing    BOOLEAN NOT NULL, -- its owner deleted it, and its rows are on their way out
    created_at DATETIME NOT NULL
);
CREATE UNIQUE INDEX households_one_home ON households (home) WHERE home;

CREATE TABLE players (
    id           TEXT PRIMARY KEY,
    household_id TEXT NOT NULL REFERENCES households (id),
    name         TEXT NOT NULL,
    name_key     TEXT NOT NULL, -- the name, normalised and case-folded
    first_key    TEXT NOT NULL, -- name_key before any renaming
    merged_into  TEXT NOT NULL, -- '' unless this id and name lead to another player
    import_id    TEXT NOT NULL, -- '' unless an import made the player
    UNIQUE (household_id, name_key)
);

CREATE TABLE games (
    seq          INTEGER PRIMARY KEY AUTOINCREMENT, -- the order of creation
    id           TEXT NOT NULL UNIQUE,
    household_id TEXT NOT NULL REFERENCES households (id),
    name         TEXT NOT NULL,
    rules        TEXT NOT NULL,
    joker        TEXT NOT NULL,
    turn_order   TEXT NOT NULL,
    abandoned    BOOLEAN NOT NULL,
    status       TEXT NOT NULL, -- 'deleted', or derived from the seats and turns
    version      INTEGER NOT NULL,
    played_on    TEXT NOT NULL, -- '' is no date, and sorts oldest
    created_at   DATETIME NOT NULL,
    updated_at   DATETIME NOT NULL,
    finished_at  DATETIME,
    last_turn_id INTEGER NOT NULL, -- the highest ever given, undone turns included
    import_id    TEXT NOT NULL, -- '' unless it was imported
    turns        TEXT NOT NULL -- a line for each turn: see turn_log.go
);
CREATE INDEX games_by_creation ON games (household_id, seq);
CREATE INDEX games_by_import ON games (household_id, import_id);
CREATE INDEX games_by_day ON games (household_id, played_on, seq);
CREATE INDEX games_by_status ON games (household_id, status, played_on, seq);

-- For a past game the last three columns are what was entered. For a game
-- scored from dice they are derived from its turns, once it is finished.
CREATE TABLE seats (
    game_seq      INTEGER NOT NULL REFERENCES games (seq) ON DELETE CASCADE,
    seat          INTEGER NOT NULL, -- from 1
    household_id  TEXT NOT NULL,
    player_id     TEXT NOT NULL REFERENCES players (id),
    has_left      BOOLEAN NOT NULL,
    entry         TEXT NOT NULL,
    boxes         TEXT NOT NULL, -- points in card order, between spaces
    yahtzee_bonus INTEGER NOT NULL,
    total         INTEGER NOT NULL,
    PRIMARY KEY (game_seq, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player_id, game_seq);

-- One row for each Idempotency-Key that was used. It may outlive its game. Every turn
-- adds one, so it has no foreign key to check, and seq stands in for an index by age.
CREATE TABLE receipts (
    seq          INTEGER PRIMARY KEY,
    household_id TEXT NOT NULL,
    key_hash     BLOB NOT NULL,
    request_hash BLOB NOT NULL,
    game_id      TEXT NOT NULL,
    turn_id      INTEGER NOT NULL,
    created_at   DATETIME NOT NULL,
    UNIQUE (household_id, key_hash)
);

CREATE TABLE access_keys (
    seq          INTEGER PRIMARY KEY AUTOINCREMENT,
    id           TEXT NOT NULL UNIQUE,
    household_id TEXT NOT NULL REFERENCES households (id),
    hash         BLOB NOT NULL UNIQUE, -- SHA-256; the key itself is never stored
    role         TEXT NOT NULL,
    game_id      TEXT NOT NULL, -- '' unless the key is tied to a game
    label        TEXT NOT NULL,
    created_at   DATETIME NOT NULL
);
CREATE INDEX access_keys_by_household ON access_keys (household_id, seq);

CREATE TABLE imports (
    id           TEXT PRIMARY KEY,
    household_id TEXT NOT NULL REFERENCES households (id),
    digest       BLOB NOT NULL, -- of the file
    finished     BOOLEAN NOT NULL,
    created_at   DATETIME NOT NULL
);
CREATE INDEX imports_by_household ON imports (household_id);

-- How an import knows a game again: an id that it had elsewhere, or a digest of its values.
CREATE TABLE fingerprints (
    household_id TEXT NOT NULL,
    fingerprint  TEXT NOT NULL,
    game_seq     INTEGER NOT NULL REFERENCES games (seq) ON DELETE CASCADE,
    PRIMARY KEY (household_id, fingerprint)
) WITHOUT ROWID;
CREATE INDEX fingerprints_by_game ON fingerprints (game_seq);
