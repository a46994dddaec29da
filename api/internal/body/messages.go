package body

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"body.cut_short":     "The body did not arrive whole.",
	"body.empty":         "The body is empty. Send a JSON object.",
	"body.field_twice":   "The field %.40q is given twice.",
	"body.not_an_object": "The body must be a JSON object.",
	"body.not_json":      "The body is not JSON: %s, at byte %d.",
	"body.too_large":     "A body may be at most %d KiB.",
	"body.trailing_text": "There is trailing text after the JSON, at byte %d.",
	"body.unknown_field": "There is no field %.60q here.",
	"body.wrong_type":    "The field %.60q must be %s, not %s.",

	"kind.boolean":      "true or false",
	"kind.list":         "a list",
	"kind.literal":      "%.30s",
	"kind.number":       "a number",
	"kind.object":       "an object",
	"kind.text":         "text",
	"kind.whole_number": "a whole number with no decimal point",
}.Say
