package advice

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"advice.none": "There is no advice for %s. It takes five dice, one column and at most %d boxes.",
}.Say
