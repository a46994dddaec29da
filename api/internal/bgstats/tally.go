package bgstats

import (
	"maps"
	"slices"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// tally counts what was not taken as it stood. A warning for each of a thousand other plays would hide the rest.
type tally struct {
	otherGames int
	ignored    int
	teams      int
	noScore    int
	totalOnly  int
	noNote     int
	anonymous  int
	seated     map[int]bool // by the id of each player
}

func newTally() *tally { return &tally{seated: map[int]bool{}} }

func (t *tally) warnings(l *library) (warnings domain.Faults) {
	warn := func(count int, message scoring.Message) {
		if count > 0 {
			warnings.Add(domain.Cell{Pointer: "/plays"}.Fault(message))
		}
	}
	warn(t.otherGames, say("bgstats.other_games", t.otherGames))
	warn(t.ignored, say("bgstats.ignored", t.ignored))
	warn(t.teams, say("bgstats.teams", t.teams))
	warn(t.noScore, say("bgstats.no_score", t.noScore))
	warn(t.totalOnly, say("bgstats.total_only", t.totalOnly))
	warn(t.noNote, say("bgstats.no_note", t.noNote))
	warn(t.anonymous, say("bgstats.anonymous"))
	for _, id := range slices.Sorted(maps.Keys(l.numbered)) {
		if t.seated[id] {
			message := say("bgstats.namesakes", l.numbered[id], l.players[id].Name)
			warnings.Add(domain.Cell{Pointer: "/players"}.Fault(message))
		}
	}
	return warnings
}
