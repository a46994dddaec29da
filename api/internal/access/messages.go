package access

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"access.nobody":        "This route is open to nobody.",
	"access.operator_only": "This is only for whoever runs the server.",
	"access.other_origin":  "A page from another origin cannot write here, unless --cors-origin names it.",
	"access.rematch":       "Your key may ask only for the rematch of a finished game, with the same players.",
	"access.role":          "This takes a key with the %s role, and yours has the %s role.",
	"access.tied":          "Your key is tied to one game, and does not reach this.",
	"access.other_day":     "This game's rematch was played on another day, and your key does not reach it.",
	"access.no_key": "This needs a key, sent as Authorization: Bearer KEY. Ask your household for a link, " +
		"or run dicepad key on the server.",

	"key.not_tied": "A play key can only make a play or watch key that is tied to a game.",
}.Say
