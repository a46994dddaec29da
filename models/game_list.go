package models

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

// GameFilter narrows the list of games down.
type GameFilter struct {
	Filter
	IDs          []string
	Status       scoring.Status
	UpdatedSince time.Time
	// Search has words that must each stand in the game's name, its note, its tag or a player's name.
	Search   string
	ClientID string
	Undated  bool
}

// Place marks where a page of games ended. Unlike an offset, it stays put while games are added.
type Place struct {
	playedOn  domain.Day
	seq       int64
	startedAt time.Time
}

// String writes a place for ParsePlace. The zero Place, which is before every game, is "".
func (p Place) String() string {
	if p.seq == 0 {
		return ""
	}
	return fmt.Sprintf("%s/%d/%s", p.playedOn, p.seq, p.startedAt.Format(time.RFC3339))
}

// ParsePlace reads what Place.String wrote.
func ParsePlace(text string) (place Place, ok bool) {
	day, rest, _ := strings.Cut(text, "/")
	seq, startedAt, _ := strings.Cut(rest, "/")
	place.startedAt, _ = time.Parse(time.RFC3339, startedAt)
	place.startedAt = place.startedAt.UTC()
	place.playedOn, _ = domain.ParseDay(day)
	place.seq, _ = strconv.ParseInt(seq, 10, 64)
	return place, place.String() == text
}

// A page is read in steps, each of which goes through only so many games, and reads only so many whole.
const (
	gamesSearchedPerStep = 2000
	gamesReadPerStep     = 50
)

// GamePage is a page of games, newest first.
type GamePage struct {
	Games []*domain.Game
	// Damaged has the ids of those that would be among them, but cannot be read.
	Damaged []string
	// End is where the page ended, if there are more.
	End Place
}

// PageSize bounds a page. It ends before the game that would take it past Turns, unless that is 0.
type PageSize struct{ Games, Turns int }

// Games returns a page of games.
func (s Scope) Games(ctx context.Context, filter GameFilter, after Place, size PageSize) (page GamePage, err error) {
	for turns := 0; ; {
		step, err := read(ctx, s, func(tx *txn) (listStep, error) {
			return tx.listStep(filter, after, min(size.Games-len(page.Games), gamesReadPerStep))
		})
		if err != nil {
			return GamePage{}, err
		}
		page.Damaged = append(page.Damaged, step.damaged...)
		for _, game := range step.games {
			if turns += len(game.Turns); size.Turns > 0 && turns > size.Turns && len(page.Games) > 0 {
				return page, nil
			}
			// One whose day has changed since an earlier step may come again.
			if !slices.ContainsFunc(page.Games, func(listed *domain.Game) bool { return listed.ID == game.ID }) {
				page.Games, page.End = append(page.Games, &game.Game), game.row.place()
			}
		}
		switch after = step.end; {
		case after == Place{}:
			page.End = Place{}
			return page, nil
		case step.hasMore && len(page.Games) == size.Games:
			return page, nil
		}
	}
}

type listStep struct {
	games   []*storedGame
	damaged []string
	end     Place // zero at the end of the list
	hasMore bool  // a further game is known to match
}

func (row gameRow) place() Place { return Place{row.PlayedOn, row.Seq, row.StartedAt.UTC()} }

func (tx *txn) listStep(filter GameFilter, after Place, limit int) (step listStep, err error) {
	query, err := tx.filterGames(filter)
	if err != nil {
		return step, err
	}
	if filter.searches() {
		inOrder := filter.inPeriod(after.narrow("<", tx.own())).Select("played_on, started_at, seq").Order(newestFirst)
		last, _ := take[gameRow](tx, inOrder.Offset(gamesSearchedPerStep-1))
		step.end = last.place()
	}
	rows := tx.gameRows(after.narrow("<", step.end.narrow(">=", query)).Order(newestFirst), columnsOfAGame, limit+1)
	if step.hasMore = len(rows) > limit; step.hasMore {
		if rows = rows[:limit]; limit > 0 {
			step.end = rows[limit-1].place()
		} else {
			step.end = after
		}
	}
	step.games, step.damaged = tx.soundGamesOf(rows)
	return step, nil
}

// searches reports whether the filter may have to go through every game, as no index serves it.
func (f GameFilter) searches() bool {
	return f.ClientID == "" && f.IDs == nil &&
		(f.Rules != nil || f.With != nil || f.Tag != "" || f.Search != "" || !f.UpdatedSince.IsZero())
}

const newestFirst = "played_on DESC, started_at DESC, seq DESC"

// narrow keeps the games that compare so with the place. The later ones in the list are the lesser.
func (p Place) narrow(comparison string, query *gorm.DB) *gorm.DB {
	if p == (Place{}) {
		return query
	}
	return query.Where("(played_on, started_at, seq) "+comparison+" (?, ?, ?)", p.playedOn, p.startedAt, p.seq)
}

func (tx *txn) filterGames(filter GameFilter) (*gorm.DB, error) {
	query := tx.own()
	if filter.IDs != nil {
		// Asked in one statement, SQLite would go through all the household's games to spare itself the sorting.
		games := find[gameRow](tx, tx.Select("seq", "household_id").Where("id IN ?", filter.IDs))
		games = slices.DeleteFunc(games, func(game gameRow) bool { return game.HouseholdID != tx.household })
		query = tx.Where("seq IN ?", seqsOf(games))
	}
	if filter.ClientID != "" {
		query = withClientID(query, filter.ClientID)
	}
	query, err := tx.filter(filter.Filter, query)
	if err != nil {
		return nil, err
	}
	if filter.Undated {
		query = query.Where("played_on = ''")
	}
	if filter.Status != "" {
		query = query.Where("status = ?", filter.Status)
	} else if filter.UpdatedSince.IsZero() {
		query = query.Where("status <> ?", domain.StatusDeleted)
	}
	if !filter.UpdatedSince.IsZero() {
		query = query.Where("updated_at >= ?", storedTime(filter.UpdatedSince))
	}
	return tx.search(filter.Search, query)
}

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

// hasTag lets a database use the index, which has only such games.
const hasTag = "tag_key <> ''"
