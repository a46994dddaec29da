package stream

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"stream.too_many": "A household can have at most %d streams open.",
}.Say
