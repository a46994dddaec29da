package domain

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"day.invalid": "%.40q is not a day. Write it as 2026-12-25.",

	"game.client_id":  "A client_id has 1 to %d characters, none of them control characters.",
	"game.seat_count": "A game has 1 to %d players, not %d.",

	"import.more_warnings": "There are %d more warnings.",
	"import.faults": "Nothing was imported. Faults found: %d. The first: " +
		"%s Mend the file, or set skip_invalid to leave those games out.",
	"import.faults_in_rows": "Nothing was imported. Faults found: %d. The first, in row %d: " +
		"%s Mend the file, or set skip_invalid to leave those games out.",

	"name.control":    "A name cannot hold control characters, such as a line break.",
	"name.empty":      "A name cannot be empty.",
	"name.like_an_id": "%s looks like an id, so it cannot be a name.",
	"name.too_long":   "A name has at most %d characters, not %d.",

	"note.control":  "A note cannot hold control characters, apart from line breaks and tabs.",
	"note.too_long": "A note has at most %d characters, not %d.",

	"seat.unknown_entry": "%.20q is not a kind of entry.",

	"verbatim": "%s",
}.Say
