package access

import (
	"context"
	"slices"
	"time"

	"dicepad/models"
	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

// Caller is who made a request. On a public route it may be nobody, with no role.
type Caller struct {
	Scope models.Scope // the caller's household
	Key   models.Key

	store   *models.Store
	secret  string // "" for keyless access
	unknown error  // why the caller is nobody
}

// CheckAgain refuses a caller whose key has been revoked, or has expired, since the request began.
func (c Caller) CheckAgain(ctx context.Context) error {
	if c.secret == "" {
		return nil
	}
	_, _, err := c.store.Authenticate(ctx, c.secret)
	return err
}

// RuleSet finds a rule set by its id, if the caller may use it. No id means the default.
func (c Caller) RuleSet(ctx context.Context, id string) (domain.RuleSet, error) {
	if !domain.IsRulesID(id) {
		rules, err := scoring.ParseRules(id)
		return domain.RuleSet{Rules: rules}, err
	}
	if c.unknown != nil {
		return domain.RuleSet{}, c.unknown
	}
	set, err := c.Scope.RuleSet(ctx, id)
	if err != nil {
		return set, err
	}
	if reached, err := c.reachedRules(ctx, set); err != nil || len(reached) > 0 {
		return set, err
	}
	return domain.RuleSet{}, problem.Forbidden.New("access.tied")
}

// HouseRules lists the household's own rule sets that the caller may use.
func (c Caller) HouseRules(ctx context.Context) ([]domain.RuleSet, error) {
	if c.unknown != nil {
		return nil, c.unknown
	}
	sets, err := c.Scope.HouseRules(ctx)
	if err != nil {
		return nil, err
	}
	return c.reachedRules(ctx, sets...)
}

// reachedRules returns those of the household's own rule sets that the caller may see.
// A tied key reaches only those of its games.
func (c Caller) reachedRules(ctx context.Context, sets ...domain.RuleSet) ([]domain.RuleSet, error) {
	if c.Key.GameID == "" {
		return sets, nil
	}
	games, err := c.Scope.ReachOf(ctx, c.Key)
	return slices.DeleteFunc(sets, func(set domain.RuleSet) bool {
		return !slices.ContainsFunc(games, func(game models.ReachedGame) bool { return game.Rules == set.ID })
	}), err
}

// CheckReaches refuses a game that is beyond a tied key.
func (c Caller) CheckReaches(ctx context.Context, gameID string) error {
	if c.Key.GameID == "" || c.Key.GameID == gameID {
		return nil
	}
	if c.Key.Follows {
		games, err := c.Scope.ReachOf(ctx, c.Key)
		if err != nil || slices.ContainsFunc(games, func(game models.ReachedGame) bool { return game.ID == gameID }) {
			return err
		}
	}
	return problem.Forbidden.New("access.tied")
}

// CheckMayRematch keeps a guest's key from ending an evening's game early, or from choosing who plays next.
func (c Caller) CheckMayRematch(before *domain.Game, players []string) error {
	if c.Key.GameID != "" && (players != nil || before.Status() != scoring.Finished) {
		return problem.Forbidden.New("access.rematch")
	}
	return nil
}

// CheckReachesRematch is CheckReaches for the rematch of a game that the caller reaches.
func (c Caller) CheckReachesRematch(next *domain.Game) error {
	if next.ID == c.Key.StopsAt {
		return problem.Forbidden.New("access.other_day")
	}
	return nil
}

// IsAtHome reports whether the caller belongs to the home household, whose owners run the server.
func (c Caller) IsAtHome() bool { return c.Scope.HouseholdID() == c.store.Home().HouseholdID() }

// TimeLeft is how long the caller's key is still good for, and false if it never expires.
func (c Caller) TimeLeft() (time.Duration, bool) {
	return c.Key.ExpiresAt.Sub(c.store.Now()), !c.Key.ExpiresAt.IsZero()
}

// CheckMayMake refuses a key that the caller's own does not let it hand out.
func (c Caller) CheckMayMake(wanted models.Key) error {
	if c.Key.Role != models.Owner && (wanted.GameID == "" || wanted.Role == models.Owner) {
		return problem.Forbidden.New("key.not_tied")
	}
	return nil
}
