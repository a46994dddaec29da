package problem

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"route.method":    "This address does not take %.20s.",
	"route.not_found": "There is nothing at this address. The routes are listed at /docs.",

	"server.internal": "Something went wrong in the server. The cause is in its log.",
}.Say
