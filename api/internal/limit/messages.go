package limit

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"rate.requests":   "Too many requests. Try again in %d s.",
	"rate.sign_ups":   "Too many sign-ups. Try again in %d s.",
	"rate.wrong_keys": "Too many wrong keys. Try again in %d s.",
}.Say
