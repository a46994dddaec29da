package models

import (
	"strings"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

// Filter narrows games down, for their list or for a figure. A zero field lets every game pass.
type Filter struct {
	Rules    *scoring.Rules
	From, To domain.Day // both included
	Tag      string
	With     []string // the ids or names of players who all sat in the game
}

// With EXISTS, PostgreSQL would gather all those players' seats in every step of a search.
const seated = "(SELECT 1 FROM seats WHERE game_seq = games.seq AND player_id IN (?) LIMIT 1) IS NOT NULL"

func (tx *txn) filter(f Filter, query *gorm.DB) (*gorm.DB, error) {
	if f.Rules != nil {
		query = query.Where("rules = ?", f.Rules.ID)
	}
	if f.Tag != "" {
		query = query.Where(hasTag).Where("tag_key = ?", domain.SpellingKey(f.Tag))
	}
	for _, idOrName := range f.With {
		player, err := tx.findPlayer(idOrName)
		if err != nil {
			return nil, orRefusal(err, unknownPlayer(idOrName))
		}
		ids, err := tx.seatedAs(player.ID)
		if err != nil {
			return nil, err
		}
		query = query.Where(seated, ids)
	}
	return f.inPeriod(query), nil
}

func (f Filter) inPeriod(query *gorm.DB) *gorm.DB {
	if f.From != "" {
		query = query.Where("played_on >= ?", f.From)
	}
	if f.To != "" {
		query = query.Where("played_on <> '' AND played_on <= ?", f.To)
	}
	return query
}

// maxSearchWords bounds the work of a search, which goes through the games once for each.
const maxSearchWords = 10

// likeEscapes makes LIKE take its wildcards as text.
var likeEscapes = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// hasName finds players by their name, or by their heir's if they were merged.
const hasName = `COALESCE((SELECT search_key FROM players heir WHERE id = players.merged_into), search_key)
	LIKE ? ESCAPE '\'`

// search narrows a query down to the games that have each word of a text, or a longer word that holds it.
func (tx *txn) search(text string, games *gorm.DB) (*gorm.DB, error) {
	text, err := domain.CleanNote(text) // what no note can hold, PostgreSQL may refuse
	words := strings.Fields(domain.SearchKey(text))
	if err != nil || len(words) > maxSearchWords {
		return nil, problem.Invalid.New("search.invalid", maxSearchWords)
	}
	for _, word := range words {
		pattern := "%" + likeEscapes.Replace(word) + "%"
		named := tx.own().Model(&playerRow{}).Select("id").Where(hasName, pattern)
		var some []string
		if err := named.Session(&gorm.Session{}).Limit(1).Find(&some).Error; err != nil {
			return nil, err
		}
		found := tx.Where(`search_text LIKE ? ESCAPE '\'`, pattern)
		if len(some) > 0 { // most words name nobody, and then the seats need not be read
			found = found.Or(seated, named)
		}
		games = games.Where(found)
	}
	return games, nil
}
