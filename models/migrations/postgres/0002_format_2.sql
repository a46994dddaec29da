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
