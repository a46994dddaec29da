package archive

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"archive.foreign":       "This JSON is not a dicepad export: it names no format and version.",
	"archive.game_id":       "The game's id is missing, or it or a fingerprint is damaged.",
	"archive.in_turn":       "Turn %d: %s",
	"archive.newer":         "This export has format version %d, and this dicepad reads up to %d. Upgrade dicepad.",
	"archive.nobody_stayed": "The game has no player who stayed.",
	"archive.past_game":     "A past game has only results: no dice, and nobody who left or gave up.",
	"archive.rules_id":      "A rule set's id is missing or damaged, or stands twice.",
	"archive.turn_order":    "Turn %d is out of order, or names no seat of its game.",
	"archive.unreadable":    "The export cannot be read, near byte %d: %s.",
	"archive.year":          "The year %d is out of range.",

	"unreadable.cut_short":        "it is cut short",
	"unreadable.long_value":       "one value in it is too long",
	"unreadable.missing":          "a %s is missing",
	"unreadable.too_many_players": "it has more than %d players",
	"unreadable.too_many_rules":   "it has more than %d rule sets",
	"unreadable.trailing_text":    "there is text after its end",
	"unreadable.wrong_kind":       "a value is of the wrong kind",
}.Say
