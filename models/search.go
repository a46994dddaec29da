package models

import (
	"strings"

	"gorm.io/gorm"

	"dicepad/models/domain"
)

// maxSearchWords bounds the work of a search, which goes through the games once for each.
const maxSearchWords = 10

// searchText is what is stored to find a game by. It is folded in Go, since SQLite folds only ASCII.
func searchText(name, note string) string { return domain.NameKey(name + " " + note) }

// likeEscapes makes LIKE take its wildcards as text.
var likeEscapes = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// hasName finds players by their name, or by their heir's while a merge is not settled.
const hasName = `name_key LIKE ? ESCAPE '\' OR ` + isUnsettled +
	` AND (SELECT name_key FROM players heir WHERE id = players.merged_into) LIKE ? ESCAPE '\'`

// search narrows a query down to the games that have each word of a text, or a longer word that holds it.
func (tx *txn) search(text string, games *gorm.DB) (*gorm.DB, error) {
	text, err := domain.CleanNote(text) // what no note can hold, PostgreSQL may refuse
	words := strings.Fields(domain.NameKey(text))
	if err != nil || len(words) > maxSearchWords {
		return nil, domain.Invalid(say("search.invalid", maxSearchWords))
	}
	for _, word := range words {
		pattern := "%" + likeEscapes.Replace(word) + "%"
		named := tx.own().Model(&playerRow{}).Select("id").Where(hasName, pattern, pattern)
		var some []string
		if err := named.Session(&gorm.Session{}).Limit(1).Find(&some).Error; err != nil {
			return nil, err
		}
		found := tx.Where(`search_text LIKE ? ESCAPE '\'`, pattern)
		if len(some) > 0 { // most words name nobody, and then the seats need not be read
			// With EXISTS, PostgreSQL would gather all those players' seats in every step of a search.
			const seated = "(SELECT 1 FROM seats WHERE game_seq = games.seq AND player_id IN (?) LIMIT 1) IS NOT NULL"
			found = found.Or(seated, named)
		}
		games = games.Where(found)
	}
	return games, nil
}
