package jsonwalk

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"archive.unreadable": "The export cannot be read, near byte %d: %s.",

	"unreadable.cut_short":     "it is cut short",
	"unreadable.long_list":     "one list in it is too long",
	"unreadable.long_value":    "one value in it is too long",
	"unreadable.missing":       "a %s is missing",
	"unreadable.too_many":      "it has more than %d entries",
	"unreadable.trailing_text": "there is text after its end",
	"unreadable.wrong_kind":    "a value is of the wrong kind",
}.Say
