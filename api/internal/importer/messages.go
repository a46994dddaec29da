package importer

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"import.foreign": "This JSON is not a dicepad export, nor one from BG Stats.",
}.Say
