package page

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"page.cursor": "The cursor is not one that this list gave out. Send next_cursor as it came.",
	"page.limit":  "The limit is a whole number from 1 to %d, not %.20q.",
}.Say
