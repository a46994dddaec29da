package problem

import (
	"maps"
	"net/http"
	"slices"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// The codes that belong to HTTP itself.
const (
	Malformed            scoring.Code = "malformed_request"
	Forbidden            scoring.Code = "forbidden"
	RateLimited          scoring.Code = "rate_limited"
	codeMethodNotAllowed scoring.Code = "method_not_allowed"
)

var statusOfCode = map[scoring.Code]int{
	Malformed:                  http.StatusBadRequest,
	domain.Unauthorized:        http.StatusUnauthorized,
	Forbidden:                  http.StatusForbidden,
	scoring.NotFound:           http.StatusNotFound,
	codeMethodNotAllowed:       http.StatusMethodNotAllowed,
	scoring.GameOver:           http.StatusConflict,
	scoring.PlayerDone:         http.StatusConflict,
	scoring.RoundMismatch:      http.StatusConflict,
	scoring.NotYourTurn:        http.StatusConflict,
	scoring.BoxFilled:          http.StatusConflict,
	scoring.BoxOutOfOrder:      http.StatusConflict,
	scoring.JokerBoxRequired:   http.StatusConflict,
	scoring.CorrectionConflict: http.StatusConflict,
	domain.NameTaken:           http.StatusConflict,
	scoring.Conflict:           http.StatusConflict,
	domain.VersionMismatch:     http.StatusPreconditionFailed,
	domain.KeyReused:           http.StatusUnprocessableEntity,
	domain.TooLarge:            http.StatusRequestEntityTooLarge,
	scoring.InvalidDice:        http.StatusUnprocessableEntity,
	scoring.InvalidPoints:      http.StatusUnprocessableEntity,
	scoring.NoAdvice:           http.StatusUnprocessableEntity,
	scoring.UnknownBox:         http.StatusUnprocessableEntity,
	domain.UnknownPlayer:       http.StatusUnprocessableEntity,
	domain.InvalidImport:       http.StatusUnprocessableEntity,
	scoring.Invalid:            http.StatusUnprocessableEntity,
	RateLimited:                http.StatusTooManyRequests,
	domain.Internal:            http.StatusInternalServerError,
	domain.Unavailable:         http.StatusServiceUnavailable,
}

// Codes lists every code, in alphabetical order.
func Codes() []scoring.Code { return slices.Sorted(maps.Keys(statusOfCode)) }

// StatusOf returns the HTTP status that goes with a code.
func StatusOf(code scoring.Code) int { return statusOfCode[code] }
