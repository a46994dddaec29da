package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"dicepad/api/internal/reply"
	"dicepad/models"
	"dicepad/models/domain"
)

type playerRequest struct {
	Name string `json:"name" example:"Ann"`
} // @name PlayerName

// replyPlayer answers with the outcome of a models call.
func (c *call) replyPlayer(player models.Player, err error) error {
	return c.replyUnless(err, reply.NewPlayer(player))
}

// @Summary List players by name
// @ID      listPlayers
// @Success 200 {object} reply.List[reply.Player]
// @Router  /api/v1/players [get]
func listPlayers(c *call) error {
	players, err := c.data.Players(c.ctx())
	byName := func(player models.Player) (string, string) { return domain.NameKey(player.Name), "" }
	return replyPage(c, err, "players", players, byName, reply.NewPlayer)
}

// @Summary Add a player
// @ID      createPlayer
// @Param   player body playerRequest true "The name"
// @Success 201 {object} reply.Player
// @Header  201 {string} Location "The player's address"
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/players [post]
func createPlayer(c *call, request playerRequest) error {
	player, err := c.data.CreatePlayer(request.Name)
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderLocation, v1+"/players/"+player.ID)
	return c.reply(http.StatusCreated, reply.NewPlayer(player))
}

// @Summary Get a player
// @ID      getPlayer
// @Param   player path string true "An id or a name"
// @Success 200 {object} reply.Player
// @Router  /api/v1/players/{player} [get]
func getPlayer(c *call) error { return c.replyPlayer(c.data.Player(c.ctx(), c.param("player"))) }

type playerChangeRequest struct {
	// The new name, in every game.
	Name *string `json:"name,omitempty" example:"Ann"`
	// Tells a pad not to offer the player. Figures do not change.
	Archived *bool `json:"archived,omitempty" example:"true"`
} // @name PlayerChange

// @Summary Rename or archive a player
// @Description A rename or a merge shows at once, and is answered when each of the player's games has its new version.
// @Description With thousands of games that takes seconds. If it is interrupted, a server finishes it within a minute.
// @ID      renamePlayer
// @Param   player path string true "An id or a name"
// @Param   name body playerChangeRequest true "The name, archived, or both"
// @Success 200 {object} reply.Player
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/players/{player} [patch]
func updatePlayer(c *call, request playerChangeRequest) error {
	if request == (playerChangeRequest{}) {
		request.Name = new("") // to be refused for its lack of a name
	}
	return c.replyPlayer(c.data.UpdatePlayer(c.param("player"), models.PlayerChange(request)))
}

type mergeRequest struct {
	// The id or name of the player who remains.
	Into string `json:"into" example:"Ann"`
} // @name Merge

// @Summary     Merge a player into another
// @Description The old id and name lead to the player who remains. It is refused if the two sat in one game.
// @ID      mergePlayer
// @Param   player path string true "An id or a name"
// @Param   merge body mergeRequest true "Who remains"
// @Success 200 {object} reply.Player
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/players/{player}/merge [post]
func mergePlayer(c *call, request mergeRequest) error {
	return c.replyPlayer(c.data.MergePlayer(c.param("player"), request.Into))
}

// @Summary     Undo a merge
// @Description The reply is the player who is back, with the games that they had and whoever was merged into them.
// @Description A merge that an import or an earlier release made gives back only the name.
// @Description Games begun since stay with the heir. If the heir has taken the name, the one who is back gets a
// @Description number.
// @ID      unmergePlayer
// @Param   player path string true "An id or a name"
// @Param   id path string true "The id of one of the player's merged"
// @Success 200 {object} reply.Player
// @Router  /api/v1/players/{player}/merged/{id} [delete]
func unmergePlayer(c *call) error {
	return c.replyPlayer(c.data.UnmergePlayer(c.param("player"), c.param("id")))
}

// @Summary Delete a player who has no games
// @ID      deletePlayer
// @Param   player path string true "An id or a name"
// @Success 204
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/players/{player} [delete]
func deletePlayer(c *call) error { return c.replyNothing(c.data.DeletePlayer(c.param("player"))) }
