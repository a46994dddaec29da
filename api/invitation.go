package api

import "dicepad/api/internal/reply"

// @Summary     Make a short code that becomes a key once
// @Description It takes what making a key takes. The code lasts 15 minutes, and dies with the key that made it.
// @ID      createInvitation
// @Param   key body newKeyRequest true "What the key may do"
// @Success 201 {object} reply.Invitation
// @Failure 404,409 {object} reply.Problem
// @Router  /api/v1/invitations [post]
func (s *Server) createInvitation(c *call, request newKeyRequest) error {
	wanted, origin, err := s.wantedKey(c, request)
	if err != nil {
		return err
	}
	invitation, err := c.data.Invite(wanted)
	if err != nil {
		return err
	}
	return c.replySecret(reply.NewInvitation(invitation, origin))
}

type redemptionRequest struct {
	// Letter case, spaces and dashes do not matter.
	Code string `json:"code" example:"K7M2P-X4WD9"`
} // @name Redemption

// @Summary     Turn a code into its key
// @Description It needs no key. A wrong, used or late code is 401, and counts as a wrong key.
// @Description Past the limit on those, no code is looked at.
// @ID      redeemInvitation
// @Param   code body redemptionRequest true "The code"
// @Success 201 {object} reply.CreatedKey
// @Failure 401,409 {object} reply.Problem
// @Router  /api/v1/invitations/redeem [post]
func (s *Server) redeemInvitation(c *call, request redemptionRequest) error {
	origin, err := s.origin(c)
	if err != nil {
		return err
	}
	return s.rates.Guess(c, func() error {
		key, secret, err := s.store.Redeem(c.ctx(), request.Code)
		if err != nil {
			return err
		}
		return c.replySecret(reply.NewCreatedKey(key, secret, origin))
	})
}
