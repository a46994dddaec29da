package models

import (
	"fmt"
	"testing"

	"dicepad/models/domain"
	"dicepad/scoring"
)

func TestARenameDuringAnImportSplitsNobody(t *testing.T) {
	home := openAt(t, newPath(t)).Home()
	must(home.CreatePlayer("Ann"))
	const games = 150
	readings := 0
	file := domain.File{Games: func(yield func(*domain.Record, error) bool) {
		readings++
		for n := range games {
			if isBeingStored := readings == 2; isBeingStored && n == games/2 {
				must(home.UpdatePlayer("Ann", PlayerChange{Name: new("Anna")}))
				must(home.UpdatePlayer("Bo", PlayerChange{Name: new("Bob")}))
			}
			record := &domain.Record{Fingerprints: []string{fmt.Sprint(n)}}
			record.Table = scoring.NewGame(scoring.DefaultRules())
			for _, name := range []string{"Ann", "Bo"} {
				seat := must(scoring.TotalSeat(record.Rules, n))
				seat.Player, seat.Name = name, name
				record.Seats = append(record.Seats, seat)
			}
			yield(record, nil)
		}
	}}
	upload := domain.Upload{Digest: []byte{1}, Read: func(domain.Choices) (domain.File, error) { return file, nil }}
	must(home.Import(t.Context(), upload, ImportOptions{}))
	players := must(home.Players(t.Context()))
	if len(players) != 2 || players[0].Name != "Anna" || players[1].Name != "Bob" {
		t.Errorf("the players are %+v", players)
	}
}
