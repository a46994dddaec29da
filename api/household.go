package api

import (
	"dicepad/models"
)

type householdReply struct {
	ID   string `json:"id" example:"h_c6r3n7v2b5ya"`
	Name string `json:"name" example:"Home"`
	// An IANA name. It decides which day a game is played on.
	TimeZone string `json:"time_zone" example:"Europe/Oslo"`
} // @name Household

type meReply struct {
	Role string `json:"role" enums:"watch,play,owner" example:"owner"`
	// The one game that the key reaches, if it is tied to one.
	Game      *string        `json:"game" extensions:"x-nullable" example:"g_7k2m9x4qw8ve"`
	Household householdReply `json:"household"`
} // @name Me

// getMe godoc
//
// @Summary Find out what your key may do
// @ID      getMe
// @Tags    access
// @Success 200 {object} meReply
// @Failure 401,403,422,429,500,503 {object} problem
// @Security key
// @Router  /api/v1/me [get]
func getMe(c *call) error {
	household, err := c.data.Household(c.ctx())
	return c.replyUnless(err, meReply{string(c.key.Role), orNull(c.key.GameID), householdReply(household)})
}

type householdChangeRequest struct {
	Name *string `json:"name,omitempty" example:"The cabin"`
	// An IANA name, or an empty one for the server's zone.
	TimeZone *string `json:"time_zone,omitempty" example:"Europe/Oslo"`
} // @name HouseholdChange

// updateHousehold godoc
//
// @Summary Change the household's name or time zone
// @ID      updateHousehold
// @Tags    access
// @Param   change body householdChangeRequest true "What to change"
// @Success 200 {object} householdReply
// @Failure 400,401,403,413,422,429,500,503 {object} problem
// @Security key
// @Router  /api/v1/household [patch]
func updateHousehold(c *call) error {
	var request householdChangeRequest
	if err := c.bind(&request); err != nil {
		return err
	}
	household, err := c.data.UpdateHousehold(models.HouseholdChange(request))
	return c.replyUnless(err, householdReply(household))
}

// deleteHousehold godoc
//
// @Summary     Erase the household and all that it holds
// @Description This cannot be undone. It is refused for the home household.
// @ID      deleteHousehold
// @Tags    access
// @Param   confirm query string true "The household's id"
// @Success 204
// @Failure 400,401,403,409,413,422,429,500,503 {object} problem
// @Security key
// @Router  /api/v1/household [delete]
func deleteHousehold(c *call) error {
	if c.query.Get("confirm") != c.data.HouseholdID() {
		return invalid("To erase the household and all its games, send its id as the query parameter confirm.")
	}
	return c.replyNothing(c.data.EraseHousehold(c.ctx()))
}

type signupRequest struct {
	Name string `json:"name" example:"The cabin"`
	// An IANA name. The default is the server's zone.
	TimeZone *string `json:"time_zone,omitempty" example:"Europe/Oslo"`
} // @name Signup

type signedUpReply struct {
	Household householdReply `json:"household"`
	// The household's first owner key. It is shown this once.
	Key string `json:"key" example:"dpk_EXAMPLEEXAMPLEEXAMPLE234567"`
} // @name SignedUp

// signUp godoc
//
// @Summary     Make a new household
// @Description Only on a server that runs with --signup. It needs no key.
// @ID      signUp
// @Tags    access
// @Param   household body signupRequest true "The household"
// @Success 201 {object} signedUpReply
// @Failure 400,403,413,422,429,500,503 {object} problem
// @Router  /api/v1/households [post]
func (s *Server) signUp(c *call) error {
	if !s.config.Signup {
		return refuse(codeForbidden, "This server takes no sign-ups.")
	}
	var request signupRequest
	if err := c.bind(&request); err != nil {
		return err
	}
	details := models.HouseholdChange{Name: &request.Name, TimeZone: request.TimeZone}
	if err := details.Check(); err != nil {
		return err
	}
	if err := s.limits.signups.spend(c, network(c)); err != nil {
		return err
	}
	household, secret, err := s.store.SignUp(details)
	if err != nil {
		return err
	}
	return c.replySecret(signedUpReply{householdReply(household), secret})
}
