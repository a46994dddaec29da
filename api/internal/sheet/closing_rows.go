package sheet

import "math"

// withoutClosingRows drops the sums or averages that end a table of totals with no label to say so.
func (g *gatherer) withoutClosingRows(drafts []*draft) []*draft {
	// There may be a row of each.
	for games := max(2, len(drafts)-2); games < len(drafts); games++ {
		closing := true
		for _, d := range drafts[games:] {
			closing = closing && d.dateText == "" && d.label == "" && sumsUp(d, drafts[:games])
		}
		if closing {
			for _, d := range drafts[games:] {
				g.warnings.Add(d.layout.cell(d.row, -1).Faultf("This row holds the sums or averages of the rows above, so it is not a game."))
			}
			return drafts[:games]
		}
	}
	return drafts
}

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
	sums, averages := true, games[len(games)-1].dateText != "" || games[len(games)-1].label != "" || len(closing.faults) > 0
	for _, seat := range closing.seats {
		t := tallies[seat.key]
		sums = sums && seat.written == t.sum
		averages = averages && math.Abs(seat.written-t.sum/t.count) <= 0.5
	}
	return len(closing.seats) == len(tallies) && (sums || averages)
}
