// Command dicepad keeps score for Yahtzee played with real dice.
package main

import (
	"os"

	"dicepad/api/cli"
)

//go:generate go tool swag init --quiet --requiredByDefault --outputTypes json --parseInternal --dir .,api --output docs
//go:generate go generate ./api/internal/pad

// @title       dicepad
// @version     1
// @description Scorekeeping for Yahtzee and its kin, played with real dice. Post a box, and the dice or the points;
// @description dicepad checks the move, applies the Joker and bonus rules, and keeps the card. It never rolls.
// @description
// @description Replies may gain fields, and `rules`, `joker`, box ids and `code` may gain values.
// @description In a request, `null` means absent. Every error is `application/problem+json`.
// @description `Accept-Language` picks the language of errors, warnings and built-in boxes: `en`, `de` or `sv`.
// @BasePath    /
// @accept      json
// @produce     json
//
// @securityDefinitions.apikey key
// @in          header
// @name        Authorization
// @description The word Bearer, a space, and a key. On the server, "dicepad key" prints one.
func main() {
	os.Exit(cli.Run(os.Args[1:], os.Stdout, os.Stderr))
}
