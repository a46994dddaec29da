package models

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// Filter narrows games down by rule set and day. A zero field lets every game pass.
type Filter struct {
	Rules    *scoring.Rules
	From, To Day // both included
}

func (f Filter) apply(query *gorm.DB) *gorm.DB {
	if f.Rules != nil {
		query = query.Where("rules = ?", f.Rules.ID)
	}
	if f.From != "" {
		query = query.Where("played_on >= ?", f.From)
	}
	if f.To != "" {
		query = query.Where("played_on <> '' AND played_on <= ?", f.To)
	}
	return query
}

// GameFilter narrows the list of games down.
type GameFilter struct {
	Filter
	Status       scoring.Status
	Player       string // an id or a name
	UpdatedSince time.Time
}

// Place marks where a page of games ended. Unlike an offset, it stays put while games are added.
type Place struct {
	playedOn Day
	seq      int64
}

// String writes a place for ParsePlace. The zero Place, which is before every game, is "".
func (p Place) String() string {
	if p.seq == 0 {
		return ""
	}
	return fmt.Sprintf("%s/%d", p.playedOn, p.seq)
}

// ParsePlace reads what Place.String wrote.
func ParsePlace(text string) (place Place, ok bool) {
	day, seq, _ := strings.Cut(text, "/")
	place.playedOn, _ = domain.ParseDay(day)
	place.seq, _ = strconv.ParseInt(seq, 10, 64)
	return place, place.String() == text
}

// Games returns a page of games, newest first, and where it ended if there are more.
func (s Scope) Games(
	ctx context.Context, filter GameFilter, after Place, limit int,
) (games []*Game, end Place, err error) {
	found, err := read(ctx, s, func(tx *txn) ([]*storedGame, error) {
		query, err := tx.filterGames(filter)
		if err != nil {
			return nil, err
		}
		if after != (Place{}) {
			query = query.Where("(played_on, seq) < (?, ?)", after.playedOn, after.seq)
		}
		var rows []gameRow
		if err := query.Order("played_on DESC, seq DESC").Limit(limit + 1).Find(&rows).Error; err != nil {
			return nil, err
		}
		if len(rows) > limit {
			rows = rows[:limit]
			end = Place{rows[limit-1].PlayedOn, rows[limit-1].Seq}
		}
		return tx.gamesOf(rows)
	})
	for _, game := range found {
		games = append(games, &game.Game)
	}
	return games, end, err
}

func (tx *txn) filterGames(filter GameFilter) (*gorm.DB, error) {
	query := filter.apply(tx.own())
	if filter.Status != "" {
		query = query.Where("status = ?", filter.Status)
	} else if filter.UpdatedSince.IsZero() {
		query = query.Where("status <> ?", domain.StatusDeleted)
	}
	if !filter.UpdatedSince.IsZero() {
		query = query.Where("updated_at >= ?", storedTime(filter.UpdatedSince))
	}
	if filter.Player != "" {
		player, err := tx.findPlayer(filter.Player)
		if err != nil {
			return nil, orRefusal(err, unknownPlayer(filter.Player))
		}
		query = query.Where("EXISTS (SELECT 1 FROM seats WHERE game_seq = games.seq AND player_id = ?)", player.ID)
	}
	return query, nil
}
