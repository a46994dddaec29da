package bgstats

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"bgstats.anonymous":   "Anonymous players of one name count as one player, and are numbered if they share a play.",
	"bgstats.ignored":     "Plays left out because they are marked as ignored: %d.",
	"bgstats.namesakes":   "Several players are called %s, so one of them is imported as %s.",
	"bgstats.no_note":     "Plays imported without their comments, which do not fit in a note: %d.",
	"bgstats.no_player":   "The file lists no player with the id %d.",
	"bgstats.no_score":    "Plays left out because a score is missing: %d.",
	"bgstats.other_games": "Plays left out because they are of other games: %d.",
	"bgstats.score":       "%.40q is not a score, nor a sum of them.",
	"bgstats.teams":       "Plays left out because they have teams: %d.",
	"bgstats.too_many":    "The file lists more than %d players or games.",
	"bgstats.total_only":  "Scores imported as a total alone, because their boxes do not give it: %d.",
	"bgstats.uuid":        "The play's uuid is missing or damaged.",
}.Say
