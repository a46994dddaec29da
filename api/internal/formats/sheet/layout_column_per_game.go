package sheet

import (
	"slices"

	"dicepad/api/internal/formats/grid"
)

// A row for each player, and a column for each game:
//
//	Player  2021-05-14  Game 2
//	Mia     206         190
var columnPerGame = &layout{claim: claimGameColumns, read: readGameColumns}

func claimGameColumns(t *table) bool {
	names := t.namesColumn()
	if first := t.columns[0]; names == nil && !first.forced && first.holdsNames() {
		names = first // its header is the corner, which may say anything
	}
	// A total that was given is a game beside other games, and otherwise that of a row for each player.
	several := countIf(t.columns, func(c *column) bool { return c.forced && c.role == totalRole || c.headsGame() }) > 1
	games := t.all(func(c *column) bool {
		if c.forced {
			return c.role == totalRole && (several || c.headsGame())
		}
		// Under 1 to 6, small numbers are the upper boxes.
		return c != names && (c.headsGame() || c.header.Kind == grid.Number && c.totals > c.oddNumbers)
	})
	if names == nil || !slices.ContainsFunc(games, (*column).holdsNumbers) {
		return false
	}
	take(playerRole, names)
	t.key[playerRole], t.hasGamesAcross = names, true
	if !slices.ContainsFunc(games, func(c *column) bool { return c.header.Date.Exists() }) {
		t.key[dateRole] = t.strongest(is(dateRole))
	}
	take(totalRole, games...)
	return true
}

// headsGame reports a header that is a day, or such as "Game 2".
func (c *column) headsGame() bool { return c.header.Kind == grid.Day || c.role == gameColumnRole }

func readGameColumns(t *table) {
	games := t.all(is(totalRole))
	var drafts []*draft
	for row := range t.gameRows {
		hasNumber := slices.ContainsFunc(games, func(c *column) bool { return c.hasNumber(row) })
		label := t.headingOf(t.key[playerRole].in(row))
		if !hasNumber && label.role == ignoredRole || label.name == "" && label.words.has("figure", "score", "points") {
			continue // such as a row of winners or margins, which the sweep will name
		}
		// With a column of dates, each day has its own games.
		if day := use(row, t.key[dateRole]); drafts == nil || !day.IsBlank() && day != drafts[0].date {
			drafts = t.startGames(games, row)
		}
		for i, c := range games {
			if !isNoTotal(use(row, c)) {
				seat := drafts[i].addSeat(use(row, t.key[playerRole]).Text, t.place(row.Number, t.key[playerRole]))
				drafts[i].enter(seat, &totalHeading, row, c)
			}
		}
	}
}

func (t *table) startGames(games []*column, row grid.Row) (drafts []*draft) {
	for _, c := range games {
		date, at := t.key[dateRole].in(row), t.place(row.Number, t.key[dateRole])
		if t.key[dateRole] == nil {
			date, at = t.dateOver(0, c.index)
		}
		drafts = append(drafts, t.newDraft(row.Number, date, at))
	}
	return drafts
}
