package query

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"list.time": "%.40q is not a time. Write it as 2026-12-25T19:02:11Z.",

	"query.invalid":    "In the query parameter %s: %s",
	"query.not_a_flag": "The query parameter %s is true or false, not %.20q.",
	"query.repeated":   "The query parameter %q is given more than once.",
	"query.takes_none": "There is no query parameter %.40q here: this route takes none.",
	"query.unknown":    "There is no query parameter %.40q here. Choose from: %s.",
	"query.unreadable": "The query cannot be read: %s.",
}.Say
