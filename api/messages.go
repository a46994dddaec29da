package api

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"export.format":       "%.20q is not a format. Choose from: json, csv.",
	"export.not_finished": "Only a finished game can be taken home.",

	"household.confirm":    "To erase the household and all its games, send its id as the query parameter confirm.",
	"household.no_signups": "This server takes no sign-ups.",

	"key.empty_game": "Give the id of a game, or leave the field out.",
	"key.recovery":   "Recovery key",
	"key.long_host":  "The Host header is too long for a link.",

	"list.status": "%.40q is not a status. Choose from: in_progress, finished, abandoned, deleted.",
	"list.view":   "%.40q is not a view. Choose from: full, summary.",

	"options.card_full": "This card is full.",

	"past_game.total_or_boxes": "Give either a total, or the boxes and any yahtzee_bonus.",
	"past_game.wrong_total":    "The boxes add up to %d, not %d.",

	"server.lan_failed": "That did not work: %s.",
	"server.lan_fixed": "Who can reach this server was settled when it started, by PostgreSQL or by --addr, --lan, " +
		"--public-url, --signup or --trusted-proxy.",

	"turn.not_an_id": "This game has no turn %.20q.",
	"turn.null_die":  "A die shows 1 to 6, not null.",
	"turn.round":     "Rounds count from 1, so there is no round %d.",
}.Say
