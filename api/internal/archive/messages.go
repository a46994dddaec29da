package archive

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"archive.former_names":   "A former name is damaged, or the player has more than %d.",
	"archive.game_id":        "The game's id is missing, or it or a fingerprint is damaged.",
	"archive.in_turn":        "Turn %d: %s",
	"archive.newer":          "This export has format version %d, and this dicepad reads up to %d. Upgrade dicepad.",
	"archive.no_version":     "The export names no format version.",
	"archive.nobody_stayed":  "The game has no player who stayed.",
	"archive.past_game":      "A past game has only results: no dice, and nobody who left or gave up.",
	"archive.rules_id":       "A rule set's id is missing or damaged, or stands twice.",
	"archive.too_many_names": "The export has more than %d players, or more than %d merged and former names.",
	"archive.too_many_rules": "The export has more than %d rule sets.",
	"archive.turn_order":     "Turn %d is out of order, or names no seat of its game.",
	"archive.year":           "The year %d is out of range.",
}.Say
