package retry

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"retry.key": "Send one Idempotency-Key, of 1 to %d bytes.",
}.Say
