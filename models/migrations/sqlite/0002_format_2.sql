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
