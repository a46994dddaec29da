package transfer

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"upload.cut_short": "The file did not arrive whole.",
	"upload.form":      "Send the file itself as the body, not a form. With curl, use --data-binary @FILE.",
	"upload.no_room":   "The server has no room for the file just now.",
	"upload.too_large": "A spreadsheet may be at most %d MiB, and a JSON export %d MiB.",
}.Say
