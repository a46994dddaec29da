package access

import (
	"context"

	"dicepad/models"
	"dicepad/scoring/problem"
)

// Need is what a route asks of its caller. The zero Need admits nobody.
type Need struct {
	public     bool
	role       models.Role
	tied       tiedKeys
	home       bool // only in the home household
	keyInQuery bool // because EventSource cannot set headers
	revokes    bool // any key may do that to itself, and an owner's requests are counted apart
}

// tiedKeys says whether a key that is tied to a game reaches a route.
type tiedKeys int

const (
	never tiedKeys = iota
	forTheirGame
	ifTheyFollow // forTheirGame, but only for a key that follows
	always
)

// What routes need.
var (
	Anyone     = Need{public: true}
	AnyKey     = Need{role: models.Watch, tied: always}
	FollowAll  = Need{role: models.Watch, tied: always, keyInQuery: true}
	WatchGame  = Need{role: models.Watch, tied: forTheirGame}
	FollowGame = Need{role: models.Watch, tied: forTheirGame, keyInQuery: true}
	PlayGame   = Need{role: models.Play, tied: forTheirGame}
	Rematch    = Need{role: models.Play, tied: ifTheyFollow}
	Watch      = Need{role: models.Watch}
	Play       = Need{role: models.Play}
	Owner      = Need{role: models.Owner}
	Revoke     = Need{role: models.Owner, revokes: true}
	HomeOwner  = Need{role: models.Owner, home: true}
)

// check refuses a caller who does not meet the need. The id is the one in the path, if there is one.
func (n Need) check(ctx context.Context, caller Caller, id string) error {
	key := caller.Key
	switch {
	case n.public, n.revokes && key.ID != "" && id == key.ID:
		return nil
	case n.role == "":
		return problem.Forbidden.New("access.nobody")
	case !key.Role.Covers(n.role):
		return problem.Forbidden.New("access.role", n.role, key.Role)
	case n.home && !caller.IsAtHome():
		return problem.Forbidden.New("access.operator_only")
	case key.GameID == "", n.tied == always:
		return nil
	case n.tied == forTheirGame, n.tied == ifTheyFollow && key.Follows:
		return caller.CheckReaches(ctx, id)
	default:
		return problem.Forbidden.New("access.tied")
	}
}
