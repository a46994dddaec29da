package api

import (
	"net/http"

	"dicepad/api/internal/language"
	"dicepad/api/internal/reply"
	"dicepad/models"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// @Summary Find out what your key may do
// @ID      getMe
// @Success 200 {object} reply.Me
// @Router  /api/v1/me [get]
func getMe(c *call) error {
	me, err := whoIsCalling(c)
	return c.replyUnless(err, me)
}

func whoIsCalling(c *call) (reply.Me, error) {
	household, err := c.data.Household(c.ctx())
	return reply.NewMe(c.caller.Key, household, c.caller.IsAtHome()), err
}

type householdChangeRequest struct {
	Name *string `json:"name,omitempty" example:"The cabin"`
	// An IANA name, or an empty one for the server's zone.
	TimeZone *string `json:"time_zone,omitempty" example:"Europe/Oslo"`
} // @name HouseholdChange

// @Summary Change the household's name or time zone
// @ID      updateHousehold
// @Param   change body householdChangeRequest true "What to change"
// @Success 200 {object} reply.Household
// @Router  /api/v1/household [patch]
func updateHousehold(c *call, request householdChangeRequest) error {
	household, err := c.data.UpdateHousehold(models.HouseholdChange(request))
	return c.replyUnless(err, reply.Household(household))
}

// @Summary     Erase the household and all that it holds
// @Description This cannot be undone. It is refused for the home household.
// @ID      deleteHousehold
// @Param   confirm query string true "The household's id"
// @Success 204
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/household [delete]
func deleteHousehold(c *call) error {
	if c.query.Get("confirm") != c.data.HouseholdID() {
		return problem.Invalid.New("household.confirm")
	}
	return c.replyNothing(c.data.EraseHousehold(c.ctx()))
}

type signupRequest struct {
	Name string `json:"name" example:"The cabin"`
	// An IANA name. The default is the server's zone.
	TimeZone *string `json:"time_zone,omitempty" example:"Europe/Oslo"`
	// Also make a recovery key: a second owner key, to be put away.
	Recovery bool `json:"recovery,omitempty" example:"true"`
} // @name Signup

// @Summary     Find out whether the server takes sign-ups
// @Description It needs no key.
// @ID      getSignup
// @Success 200 {object} reply.SignupState
// @Router  /api/v1/signup [get]
func (s *Server) getSignup(c *call) error {
	return c.reply(http.StatusOK, reply.SignupState{Open: s.config.Signup})
}

// @Summary     Make a new household
// @Description Only on a server that runs with --signup. It needs no key.
// @ID      signUp
// @Param   household body signupRequest true "The household"
// @Success 201 {object} reply.SignedUp
// @Router  /api/v1/households [post]
func (s *Server) signUp(c *call) error {
	if !s.config.Signup {
		return problem.Forbidden.New("household.no_signups")
	}
	var request signupRequest
	if err := c.body.Bind(&request); err != nil {
		return err
	}
	details := models.HouseholdChange{Name: &request.Name, TimeZone: request.TimeZone}
	if err := details.Check(); err != nil {
		return err
	}
	if err := s.rates.SignUp(c); err != nil {
		return err
	}
	var labels []string
	if request.Recovery {
		labels = append(labels, language.For(c).Say(locale.Say("key.recovery")))
	}
	household, secrets, err := s.store.SignUp(details, labels...)
	if err != nil {
		return err
	}
	return c.replySecret(reply.NewSignedUp(household, secrets), nil)
}
