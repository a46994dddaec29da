package models

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// GameVersion is a line of the manifest.
type GameVersion struct {
	Seq     int64
	ID      string
	Version int
}

// versionsPerPage keeps each read to some milliseconds.
const versionsPerPage = 5000

// Manifest lists every game that is not deleted, in the order of creation.
func (s Scope) Manifest(ctx context.Context) ([]GameVersion, error) {
	return s.versions(ctx, domain.StatusDeleted)
}

// versions needs no snapshot: a game that changes meanwhile makes the next list differ.
func (s Scope) versions(ctx context.Context, except scoring.Status) (all []GameVersion, err error) {
	var page []GameVersion
	for after := int64(0); ; after = page[versionsPerPage-1].Seq {
		page, err = query(ctx, s, func(tx *txn) ([]GameVersion, error) {
			games := tx.own().Model(&gameRow{}).Select("seq", "id", "version").Order("seq").Limit(versionsPerPage)
			games = games.Where("seq > ? AND status <> ?", after, except)
			// A version that cannot be read is 0, so a client asks for the game, and is told that it is damaged.
			return findEvenDamaged(tx, games, versionsPerPage, func(*GameVersion, error) {}), nil
		})
		if all = append(all, page...); err != nil || len(page) < versionsPerPage {
			return all, err
		}
	}
}

// State is a digest that differs whenever the household's export would. It is far quicker to make.
func (s Scope) State(ctx context.Context) ([]byte, error) {
	household, householdErr := s.Household(ctx)
	games, gamesErr := s.versions(ctx, "")
	players, playersErr := s.playerRows(ctx)
	rules, err := list[rulesRow](ctx, s, func(tx *txn) *gorm.DB { return tx.own().Order("seq") })
	digest := sha256.New()
	fmt.Fprintf(digest, "%q %v %#v %#v", household, games, players, rules)
	return digest.Sum(nil), cmp.Or(householdErr, gamesErr, playersErr, err)
}
