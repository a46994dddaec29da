// Package problem turns any error into the reply that a client gets.
package problem

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"dicepad/api/internal/language"
	"dicepad/api/internal/reply"
	"dicepad/models"
	"dicepad/models/domain"
	"dicepad/scoring"
)

// MediaType is the content type of every error.
const MediaType = "application/problem+json"

// Problem is the body of every error.
//
// @Description An error, as RFC 9457 describes it.
type Problem struct {
	Type   string `json:"type" example:"about:blank"`
	Title  string `json:"title" example:"Conflict"`
	Status int    `json:"status" example:"409"`
	// A stable name for the cause. More may be added.
	Code scoring.Code `json:"code" swaggertype:"string" example:"joker_box_required"`
	// The cause, in words that can be shown to a player.
	Detail string `json:"detail" example:"Five 4s must go in Fours while it is open."`
	// The fields or cells at fault, at most 100.
	Errors []reply.Fault `json:"errors,omitempty"`
	// With box_filled, box_out_of_order and joker_box_required: the legal boxes for those dice.
	// For a turn with no dice, each is valued as a scratch.
	Options []reply.Option `json:"options,omitempty"`
	// With correction_conflict: the id of the later turn in the way.
	Turn int `json:"turn,omitzero" validate:"optional" example:"7"`
	// With a conflict over a client_id: the id of the game that has it.
	Game string `json:"game,omitempty" example:"g_7k2m9x4qw8ve"`
} // @name Problem

// refusalIn finds what a client may know of an error.
func refusalIn(err error, request *http.Request) *domain.Error {
	if refusal, ok := domain.AsError(err); ok {
		return refusal
	}
	switch {
	case errors.Is(err, echo.ErrNotFound):
		return domain.Refuse(scoring.NotFound, say("route.not_found"))
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return domain.Refuse(codeMethodNotAllowed, say("route.method", request.Method))
	default:
		return domain.Refuse(domain.Internal, say("server.internal"))
	}
}

func describe(refusal *domain.Error, in *language.Language) Problem {
	message, status := domain.MessageOf(refusal), StatusOf(refusal.Code)
	p := Problem{
		Type: "about:blank", Title: http.StatusText(status), Status: status,
		Code: refusal.Code, Detail: in.Say(message), Turn: refusal.Turn, Game: refusal.GameID,
	}
	faults := refusal.Faults
	if refusal.Pointer != "" {
		faults = []domain.Fault{domain.Cell{Pointer: refusal.Pointer}.Fault(message)}
	}
	p.Errors = reply.NewFaults(faults, in)
	p.Options = reply.Each(refusal.Options, reply.NewOption)
	p.hideKeys()
	return p
}

// hideKeys is for a key that was sent in the wrong place, and quoted back.
func (p *Problem) hideKeys() {
	p.Detail = models.HideKeys(p.Detail)
	for i, f := range p.Errors {
		p.Errors[i].Detail = models.HideKeys(f.Detail)
		if f.Pointer != nil {
			p.Errors[i].Pointer = new(models.HideKeys(*f.Pointer))
		}
	}
}

// statusClientGone is nginx's status for a request that its client gave up on. Only the log sees it.
const statusClientGone = 499

// Send answers with an error. If the fault is the server's, the cause goes to the log alone.
func Send(c echo.Context, err error, logFailure func(echo.Context, error)) {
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
	switch header := c.Response().Header(); p.Status {
	case http.StatusUnauthorized:
		header.Set(echo.HeaderWWWAuthenticate, "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		header.Set(echo.HeaderRetryAfter, cmp.Or(header.Get(echo.HeaderRetryAfter), "1"))
	}
	_ = reply.Send(c, p.Status, MediaType, p) // a failed write means that nobody is listening
}
