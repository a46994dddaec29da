-- +goose Up
-- The columns are explained in the SQLite migration of the same number.
CREATE TABLE households (
    id         TEXT PRIMARY KEY,
    home       BOOLEAN NOT NULL,
    name       TEXT NOT NULL,
    time_zone  TEXT NOT NULL,
    erasing    BOOLEAN NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);
CREATE UNIQUE INDEX households_one_home ON households (home) WHERE home;

CREATE TABLE players (
    id           TEXT PRIMARY KEY,
    household_id TEXT NOT NULL REFERENCES households (id),
    name         TEXT NOT NULL,
    name_key     TEXT COLLATE "C" NOT NULL,
    first_key    TEXT NOT NULL,
    merged_into  TEXT NOT NULL,
    import_id    TEXT NOT NULL,
    UNIQUE (household_id, name_key)
);

CREATE TABLE games (
    seq          BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id           TEXT NOT NULL UNIQUE,
    household_id TEXT NOT NULL REFERENCES households (id),
    name         TEXT NOT NULL,
    rules        TEXT NOT NULL,
    joker        TEXT NOT NULL,
    turn_order   TEXT NOT NULL,
    abandoned    BOOLEAN NOT NULL,
    status       TEXT NOT NULL,
    version      INTEGER NOT NULL,
    played_on    TEXT COLLATE "C" NOT NULL,
    created_at   TIMESTAMPTZ NOT NULL,
    updated_at   TIMESTAMPTZ NOT NULL,
    finished_at  TIMESTAMPTZ,
    last_turn_id INTEGER NOT NULL,
    import_id    TEXT NOT NULL,
    turns        TEXT NOT NULL
);
CREATE INDEX games_by_creation ON games (household_id, seq);
CREATE INDEX games_by_import ON games (household_id, import_id);
CREATE INDEX games_by_day ON games (household_id, played_on, seq);
CREATE INDEX games_by_status ON games (household_id, status, played_on, seq);

CREATE TABLE seats (
    game_seq      BIGINT NOT NULL REFERENCES games (seq) ON DELETE CASCADE,
    seat          INTEGER NOT NULL,
    household_id  TEXT NOT NULL,
    player_id     TEXT NOT NULL REFERENCES players (id),
    has_left      BOOLEAN NOT NULL,
    entry         TEXT NOT NULL,
    boxes         TEXT NOT NULL,
    yahtzee_bonus INTEGER NOT NULL,
    total         INTEGER NOT NULL,
    PRIMARY KEY (game_seq, seat)
);
CREATE INDEX seats_by_player ON seats (player_id, game_seq);

CREATE TABLE receipts (
    seq          BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    household_id TEXT NOT NULL,
    key_hash     BYTEA NOT NULL,
    request_hash BYTEA NOT NULL,
    game_id      TEXT NOT NULL,
    turn_id      INTEGER NOT NULL,
    created_at   TIMESTAMPTZ NOT NULL,
    UNIQUE (household_id, key_hash)
);

CREATE TABLE access_keys (
    seq          BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id           TEXT NOT NULL UNIQUE,
    household_id TEXT NOT NULL REFERENCES households (id),
    hash         BYTEA NOT NULL UNIQUE,
    role         TEXT NOT NULL,
    game_id      TEXT NOT NULL,
    label        TEXT NOT NULL,
    created_at   TIMESTAMPTZ NOT NULL
);
CREATE INDEX access_keys_by_household ON access_keys (household_id, seq);

CREATE TABLE imports (
    id           TEXT PRIMARY KEY,
    household_id TEXT NOT NULL REFERENCES households (id),
    digest       BYTEA NOT NULL,
    finished     BOOLEAN NOT NULL,
    created_at   TIMESTAMPTZ NOT NULL
);
CREATE INDEX imports_by_household ON imports (household_id);

CREATE TABLE fingerprints (
    household_id TEXT NOT NULL,
    fingerprint  TEXT NOT NULL,
    game_seq     BIGINT NOT NULL REFERENCES games (seq) ON DELETE CASCADE,
    PRIMARY KEY (household_id, fingerprint)
);
CREATE INDEX fingerprints_by_game ON fingerprints (game_seq);
