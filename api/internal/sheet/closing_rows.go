package sheet

import (
	"math"
	"slices"
)

// maxClosingRows allows for sums, averages, wins and the like.
const maxClosingRows = 5

// withoutSummaries drops the sums or averages that end or open a table of totals with no label to say so.
func (g *gatherer) withoutSummaries(drafts []*draft) []*draft {
	drop := func(rows []*draft) {
		for _, d := range rows {
			g.warn(d.layout.cell(d.row, -1), say("sheet.row_of_sums"))
		}
	}
	for games := max(2, len(drafts)-maxClosingRows); games < len(drafts); games++ {
		if !slices.ContainsFunc(drafts[games:], (*draft).isKeyed) && sumsUp(drafts[games], drafts[:games]) {
			drop(drafts[games:])
			return drafts[:games]
		}
	}
	if len(drafts) > 2 && !drafts[0].isKeyed() && sumsUp(drafts[0], drafts[1:]) {
		drop(drafts[:1])
		return drafts[1:]
	}
	return drafts
}

func (d *draft) isKeyed() bool { return d.dateText != "" || d.label != "" }

func sumsUp(closing *draft, games []*draft) bool {
	type tally struct{ sum, count float64 }
	tallies := map[string]tally{}
	for _, d := range games {
		for _, seat := range d.seats {
			if total, ok := seat.find(totalHeading); ok {
				tallies[seat.key] = tally{tallies[seat.key].sum + float64(total.points), tallies[seat.key].count + 1}
			}
		}
	}
	// Where no game has a date or a number, one that happens to be everyone's average may well be real.
	sums, averages := true, games[len(games)-1].isKeyed() || len(closing.faults) > 0
	for _, seat := range closing.seats {
		t := tallies[seat.key]
		sums = sums && seat.written == t.sum
		averages = averages && math.Abs(seat.written-t.sum/max(1, t.count)) <= 0.5
	}
	return len(closing.seats) >= len(tallies) && (sums || averages)
}
