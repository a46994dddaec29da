package models

import (
	"cmp"
	"context"
	"slices"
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
			return nil, err
		}
		query = query.Where(seated, tx.seatedAs(player.ID))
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
		found := tx.Where(`search_text LIKE ? ESCAPE '\'`, pattern)
		if tx.exists(named.Session(&gorm.Session{})) { // most words name nobody, and then the seats need not be read
			found = found.Or(seated, named)
		}
		games = games.Where(found)
	}
	return games, nil
}

// Tag gathers some games. Those that are deleted do not count.
type Tag struct {
	TagKey string
	// Tag is spelled as in its first game.
	Tag   string
	Games int
	// FirstOn and LastOn are empty if none of its games has a day.
	FirstOn, LastOn domain.Day
}

// hasTag lets a database use the index, which has only such games.
const hasTag = "tag_key <> ''"

// Tags lists the household's tags, the one with the latest game first.
func (s Scope) Tags(ctx context.Context) ([]Tag, error) {
	tags, err := list[Tag](ctx, s, func(tx *txn) *gorm.DB {
		grouped := tx.own().Model(&gameRow{}).Where(hasTag).Where("status <> ?", domain.StatusDeleted).Group("tag_key").
			Select(`tag_key, MIN(seq) AS first_seq, COUNT(*) AS games,
				COALESCE(MIN(NULLIF(played_on, '')), '') AS first_on, MAX(played_on) AS last_on`)
		return tx.Table("(?) AS tags", grouped).Select("tags.*, (SELECT tag FROM games WHERE seq = first_seq) AS tag")
	})
	slices.SortFunc(tags, func(a, b Tag) int {
		return cmp.Or(cmp.Compare(b.LastOn, a.LastOn), strings.Compare(a.TagKey, b.TagKey))
	})
	return tags, err
}
