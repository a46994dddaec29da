package models

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"cap.games":       "A household can have at most %d games.",
	"cap.invitations": "A household can have at most %d codes that are not yet used. Each lasts 15 minutes.",
	"cap.keys":        "A household can have at most %d keys.",
	"cap.players":     "A household can have at most %d players.",
	"cap.rules":       "A household can have at most %d rule sets.",

	"client_id.other_players": "The client_id %q already names a game with other players.",
	"client_id.more_turns": "The client_id %q already names a game that was given %d turns, not %d. " +
		"See which that game lacks.",

	"game.changed":     "The game has changed since you last saw it. It is now at version %d.",
	"game.named_twice": "%s is named twice.",
	"game.not_found":   "There is no game %.40q.",

	"household.deleted":    "This household was deleted.",
	"household.home_stays": "The home household cannot be deleted.",
	"household.time_zone":  "%.60q is not a time zone. Use an IANA name, such as Europe/Oslo.",

	"import.merged_meanwhile": "%s was merged during the import. Send the file again.",
	"import.not_found":        "There is no import %.40q.",
	"import.running":          "Another import is running in this household. Wait until it has ended.",

	"invitation.wrong": "This code is wrong, was used already, or is older than 15 minutes. Ask for a new one.",

	"key.expired":         "That time has passed. It is now %s.",
	"key.expiring_owner":  "An owner key cannot expire.",
	"key.follows_nothing": "Only a key that is tied to a game can follow it.",
	"key.has_expired":     "This key has expired. Ask for a new link.",
	"key.last_owner":      "This is the household's last owner key. Make another one first.",
	"key.not_found":       "There is no key %.40q.",
	"key.role":            "%.40q is not a role. Choose from: watch, play, owner.",
	"key.tied_owner":      "An owner key cannot be tied to a game.",
	"key.wrong": "This key is wrong, or was revoked. Ask your household for a new link, " +
		"or run dicepad key on the server.",

	"past_game.has_turns":     "This game was scored turn by turn. Correct its turns instead.",
	"past_game.no_turn_order": "A past game has no turns to order.",

	"player.already_merged": "These are already one player, %s.",
	"player.has_games":      "%s has games, counting deleted ones, and so can be merged but not deleted.",
	"player.name_taken":     "The name %s already leads to the player %s.",
	"player.not_found":      "There is no player %.70q.",
	"player.sat_together":   "%s and %s have sat in the same game, so they are not one person.",

	"retry.key_reused": "This Idempotency-Key was already used for another request.",

	"rules.built_in":  "%s is built in, and stays as it is. Make a rule set of your own with it as the base.",
	"rules.in_use":    "%s has games, counting deleted ones, and so can be archived but not deleted.",
	"rules.not_found": "There is no rule set %.40q.",

	"search.invalid": "A search has at most %d words and 2,000 characters, none of them control characters.",

	"seat.not_found": "There is no player %.70q in this game.",

	"storage.damaged":     "What is stored of %s is damaged. An owner can delete it, or restore a backup.",
	"storage.unavailable": "The score book is full, busy or out of reach. Try again shortly.",

	"turn.no_player": "Name the player whose turn this is.",
}.Say
