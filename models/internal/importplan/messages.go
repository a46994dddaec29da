package importplan

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"import.left_out":    "%s This game was left out.",
	"import.renamed":     "%s was taken to be %s, who had that name when this file was imported before.",
	"import.same_player": "%s and %s are one player, who cannot sit twice in a game.",
}.Say
