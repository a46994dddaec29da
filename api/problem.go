package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"dicepad/models"
	"dicepad/scoring"
)

// The codes that belong to HTTP itself.
const (
	codeMalformed        scoring.Code = "malformed_request"
	codeForbidden        scoring.Code = "forbidden"
	codeRateLimited      scoring.Code = "rate_limited"
	codeMethodNotAllowed scoring.Code = "method_not_allowed"
	codeInternal         scoring.Code = "internal"
)

var statusOfCode = map[scoring.Code]int{
	codeMalformed:              http.StatusBadRequest,
	models.Unauthorized:        http.StatusUnauthorized,
	codeForbidden:              http.StatusForbidden,
	scoring.NotFound:           http.StatusNotFound,
	codeMethodNotAllowed:       http.StatusMethodNotAllowed,
	scoring.GameOver:           http.StatusConflict,
	scoring.PlayerDone:         http.StatusConflict,
	scoring.RoundMismatch:      http.StatusConflict,
	scoring.NotYourTurn:        http.StatusConflict,
	scoring.BoxFilled:          http.StatusConflict,
	scoring.JokerBoxRequired:   http.StatusConflict,
	scoring.CorrectionConflict: http.StatusConflict,
	models.NameTaken:           http.StatusConflict,
	scoring.Conflict:           http.StatusConflict,
	models.VersionMismatch:     http.StatusPreconditionFailed,
	models.KeyReused:           http.StatusUnprocessableEntity,
	models.TooLarge:            http.StatusRequestEntityTooLarge,
	scoring.InvalidDice:        http.StatusUnprocessableEntity,
	scoring.UnknownBox:         http.StatusUnprocessableEntity,
	models.UnknownPlayer:       http.StatusUnprocessableEntity,
	models.InvalidImport:       http.StatusUnprocessableEntity,
	scoring.Invalid:            http.StatusUnprocessableEntity,
	codeRateLimited:            http.StatusTooManyRequests,
	codeInternal:               http.StatusInternalServerError,
	models.Unavailable:         http.StatusServiceUnavailable,
}

const mimeProblem = "application/problem+json"

// @Description An error, as RFC 9457 describes it.
type problem struct {
	Type   string `json:"type" example:"about:blank"`
	Title  string `json:"title" example:"Conflict"`
	Status int    `json:"status" example:"409"`
	// A stable name for the cause. More may be added.
	Code scoring.Code `json:"code" swaggertype:"string" example:"joker_box_required"`
	// The cause, in words that can be shown to a player.
	Detail string `json:"detail" example:"Five 4s must go in Fours while it is open."`
	// The fields or cells at fault, at most 100.
	Errors []fault `json:"errors,omitempty"`
	// With box_filled and joker_box_required: the legal boxes for those dice.
	Options []optionReply `json:"options,omitempty"`
	// With correction_conflict: the id of the later turn in the way.
	Turn int `json:"turn,omitzero" validate:"optional" example:"7"`
} // @name Problem

// @Description A fault in a field of the body, or in a cell of an imported file.
type fault struct {
	Detail string `json:"detail" example:"A die shows 1 to 6, not 7."`
	// The JSON pointer of the field.
	Pointer *string `json:"pointer" extensions:"x-nullable" example:"/dice"`
	Sheet   *string `json:"sheet" extensions:"x-nullable" example:"Scores"`
	// As the spreadsheet numbers it.
	Row *int `json:"row" extensions:"x-nullable" example:"12"`
	// The column's header.
	Column *string `json:"column" extensions:"x-nullable" example:"Fives"`
} // @name Fault

func newFault(f models.Fault) fault {
	return fault{f.Detail, orNull(f.Pointer), orNull(f.Sheet), orNull(f.Row), orNull(f.Column)}
}

func refuse(code scoring.Code, format string, args ...any) error {
	return &models.Error{Code: code, Detail: fmt.Sprintf(format, args...)}
}

func invalid(format string, args ...any) error { return refuse(scoring.Invalid, format, args...) }

// describe turns an error into what the client may know of it.
func describe(err error, request *http.Request) problem {
	if refusal, ok := errors.AsType[*models.Error](err); ok {
		p := problem{Code: refusal.Code, Detail: refusal.Detail, Errors: each(refusal.Faults, newFault)}
		if refusal.Pointer != "" {
			p.Errors = []fault{{Detail: refusal.Detail, Pointer: &refusal.Pointer}}
		}
		return p
	}
	if refusal, ok := errors.AsType[*scoring.Refusal](err); ok {
		return problem{Code: refusal.Code, Detail: refusal.Detail, Options: each(refusal.Options, newOptionReply), Turn: refusal.Turn}
	}
	switch {
	case errors.Is(err, echo.ErrNotFound):
		return problem{Code: scoring.NotFound, Detail: "There is nothing at this address. The routes are listed at /docs."}
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return problem{Code: codeMethodNotAllowed, Detail: fmt.Sprintf("This address does not take %.20s.", request.Method)}
	default:
		return problem{Code: codeInternal, Detail: "Something went wrong in the server. The cause is in its log."}
	}
}

// hideKeys is for a key that was sent in the wrong place, and quoted back.
func (p *problem) hideKeys() {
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

func (s *Server) sendProblem(err error, c echo.Context) {
	p := describe(err, c.Request())
	p.Status = statusOfCode[p.Code]
	p.Type, p.Title = "about:blank", http.StatusText(p.Status)
	if p.Status >= http.StatusInternalServerError {
		if errors.Is(err, context.Canceled) && !c.Response().Committed {
			c.Response().WriteHeader(statusClientGone)
			return
		}
		s.config.Log.Error("request failed", "path", loggedPath(c), "cause", err)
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
	p.hideKeys()
	_ = sendJSON(c, p.Status, mimeProblem, p) // a failed write means that nobody is listening
}
