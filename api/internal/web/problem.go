package web

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"dicepad/api/internal/language"
	"dicepad/api/internal/reply"
	"dicepad/models"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

// ProblemMediaType is the content type of every error.
const ProblemMediaType = "application/problem+json"

// refusalIn finds what a client may know of an error.
func refusalIn(err error, request *http.Request) *problem.Error {
	if refusal, ok := errors.AsType[*problem.Error](err); ok {
		return refusal
	}
	switch {
	case errors.Is(err, echo.ErrNotFound):
		return problem.NotFound.New("route.not_found")
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return problem.MethodNotAllowed.New("route.method", request.Method)
	default:
		return problem.Internal.New("server.internal")
	}
}

func describe(refusal *problem.Error, in *language.Language) reply.Problem {
	faults, status := refusal.Faults, StatusOf(refusal.Code)
	if refusal.Pointer != "" {
		faults = []problem.Fault{problem.Cell{Pointer: refusal.Pointer}.Fault(refusal.Message)}
	}
	p := reply.Problem{
		Type: "about:blank", Title: http.StatusText(status), Status: status,
		Code: refusal.Code, Detail: in.Say(refusal.Message), Turn: refusal.Turn, Game: refusal.Game,
		Errors: reply.NewFaults(faults, in), Columns: reply.NewImportColumns(refusal.Columns, in),
		Options: reply.Each(scoring.LegalBoxes(refusal), reply.NewOption),
	}
	// A key that was sent in the wrong place is not quoted back.
	p.Detail = models.HideKeys(p.Detail)
	for i, f := range p.Errors {
		p.Errors[i].Detail = models.HideKeys(f.Detail)
		if f.Pointer != nil {
			p.Errors[i].Pointer = new(models.HideKeys(*f.Pointer))
		}
	}
	return p
}

// statusClientGone is nginx's status for a request that its client gave up on. Only the log sees it.
const statusClientGone = 499

// SendProblem answers with an error. If the fault is the server's, the cause goes to the log alone.
func SendProblem(c echo.Context, err error, logFailure func(echo.Context, error)) {
	p := describe(refusalIn(err, c.Request()), language.For(c))
	if p.Status >= http.StatusInternalServerError {
		if errors.Is(err, context.Canceled) && !c.Response().Committed {
			c.Response().WriteHeader(statusClientGone)
			return
		}
		logFailure(c, err)
	}
	if c.Response().Committed {
		return
	}
	c.Response().Header().Del(HeaderETag) // of a reply that was not to be
	switch header := c.Response().Header(); p.Status {
	case http.StatusUnauthorized:
		header.Set(echo.HeaderWWWAuthenticate, "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		header.Set(echo.HeaderRetryAfter, cmp.Or(header.Get(echo.HeaderRetryAfter), "1"))
	}
	_ = SendJSON(c, p.Status, ProblemMediaType, p) // a failed write means that nobody is listening
}

var statusOfCode = map[problem.Code]int{
	problem.Malformed:          http.StatusBadRequest,
	problem.Unauthorized:       http.StatusUnauthorized,
	problem.Forbidden:          http.StatusForbidden,
	problem.NotFound:           http.StatusNotFound,
	problem.MethodNotAllowed:   http.StatusMethodNotAllowed,
	problem.GameOver:           http.StatusConflict,
	problem.PlayerDone:         http.StatusConflict,
	problem.RoundMismatch:      http.StatusConflict,
	problem.NotYourTurn:        http.StatusConflict,
	problem.BoxFilled:          http.StatusConflict,
	problem.BoxOutOfOrder:      http.StatusConflict,
	problem.JokerBoxRequired:   http.StatusConflict,
	problem.CorrectionConflict: http.StatusConflict,
	problem.NameTaken:          http.StatusConflict,
	problem.Conflict:           http.StatusConflict,
	problem.VersionMismatch:    http.StatusPreconditionFailed,
	problem.KeyReused:          http.StatusUnprocessableEntity,
	problem.TooLarge:           http.StatusRequestEntityTooLarge,
	problem.InvalidDice:        http.StatusUnprocessableEntity,
	problem.InvalidPoints:      http.StatusUnprocessableEntity,
	problem.NoAdvice:           http.StatusUnprocessableEntity,
	problem.UnknownBox:         http.StatusUnprocessableEntity,
	problem.UnknownPlayer:      http.StatusUnprocessableEntity,
	problem.InvalidImport:      http.StatusUnprocessableEntity,
	problem.Invalid:            http.StatusUnprocessableEntity,
	problem.RateLimited:        http.StatusTooManyRequests,
	problem.Internal:           http.StatusInternalServerError,
	problem.Unavailable:        http.StatusServiceUnavailable,
}

// Codes lists every code, in alphabetical order.
func Codes() []problem.Code { return slices.Sorted(maps.Keys(statusOfCode)) }

// StatusOf returns the HTTP status that goes with a code.
func StatusOf(code problem.Code) int { return statusOfCode[code] }
