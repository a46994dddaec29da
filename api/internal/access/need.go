package access

import (
	"dicepad/api/internal/problem"
	"dicepad/models"
	"dicepad/models/domain"
	"dicepad/scoring"
)

// Need is what a route asks of its caller. The zero Need admits nobody.
type Need struct {
	public     bool
	role       models.Role
	tied       tiedKeys
	home       bool // only in the home household
	keyInQuery bool // because EventSource cannot set headers
	revokes    bool // its requests are counted apart
}

// tiedKeys says whether a key that is tied to a game reaches a route.
type tiedKeys int

const (
	never tiedKeys = iota
	forTheirGame
	always
)

// What routes need.
var (
	Anyone     = Need{public: true}
	AnyKey     = Need{role: models.Watch, tied: always}
	WatchGame  = Need{role: models.Watch, tied: forTheirGame}
	FollowGame = Need{role: models.Watch, tied: forTheirGame, keyInQuery: true}
	PlayGame   = Need{role: models.Play, tied: forTheirGame}
	Watch      = Need{role: models.Watch}
	Play       = Need{role: models.Play}
	Owner      = Need{role: models.Owner}
	Revoke     = Need{role: models.Owner, revokes: true}
	HomeOwner  = Need{role: models.Owner, home: true}
)

// check refuses a caller who does not meet the need. The game is the one that the path names, if any.
func (n Need) check(caller Caller, game string) error {
	key := caller.Key
	switch {
	case n.public:
		return nil
	case n.role == "":
		return forbidden(say("access.nobody"))
	case !key.Role.Covers(n.role):
		return forbidden(say("access.role", n.role, key.Role))
	case n.home && caller.Scope.HouseholdID() != caller.store.Home().HouseholdID():
		return forbidden(say("access.operator_only"))
	case key.GameID == "" || n.tied == always || n.tied == forTheirGame && game == key.GameID:
		return nil
	default:
		return forbidden(say("access.tied"))
	}
}

func forbidden(message scoring.Message) error { return domain.Refuse(problem.Forbidden, message) }
