package importplan

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"import.client_id_taken": "The client_id %q names another game here, so this one is imported without it.",
	"import.left_out":        "%s This game was left out.",
	"import.renamed":         "%s was taken to be %s, who had that name when this file was imported before.",
	"import.same_player":     "%s and %s are one player, who cannot sit twice in a game.",
	"import.too_many_names":  "A file can bring at most %d new names in a list of players, and %d in its games.",
}.Say
