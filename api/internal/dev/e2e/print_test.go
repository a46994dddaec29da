//go:build unix

package e2e

import (
	"fmt"
	"io"
	"regexp"
	"testing"

	"github.com/go-rod/rod/lib/proto"
)

var pdfPage = regexp.MustCompile(`/Type\s*/Page\b`)

func TestCardsPrintWholeOnA4AndLetter(t *testing.T) {
	r := newRoom(t)
	finished := func(rules, players, dice string) string {
		game := r.Start(`{"rules":"` + rules + `","players":` + players + `}`)
		game.Finish(dice)
		return "game/" + game.ID
	}
	pad := r.phone(r.key("play", ""))
	for _, card := range []struct {
		name, screen string
		pages        int
	}{
		{"blank", "blank", 1},
		{"blank-maxi", "blank/maxi_yatzy", 1},
		{"blank-triple", "blank/triple_yahtzee", 1},
		{"ten", finished("maxi_yatzy", tenPlayers, "123446"), 1},
		{"triple", finished("triple_yahtzee", `["Ann","Bo","Zoë","Grandma Wilhelmina-Josephine","Ed"]`, "12346"), 2},
	} {
		pad.visit(card.screen, "")
		for paper, inches := range map[string][2]float64{"A4": {8.27, 11.69}, "Letter": {8.5, 11}} {
			for _, onItsSide := range []bool{false, true} {
				size := proto.PagePrintToPDF{PaperWidth: &inches[0], PaperHeight: &inches[1], Landscape: onItsSide}
				pdf := must(io.ReadAll(must(pad.page.PDF(&size))))
				name := fmt.Sprint(card.name, "-", paper, "-", onItsSide)
				if pages := len(pdfPage.FindAll(pdf, -1)); pages != card.pages {
					t.Errorf("%s takes %d pages, want %d", name, pages, card.pages)
				}
				save(name+".pdf", func() []byte { return pdf })
			}
		}

		must(0, proto.EmulationSetEmulatedMedia{Media: "print"}.Call(pad.page))
		pad.resize(700, 1000)
		pad.eval(`dispatchEvent(new Event("beforeprint"))`)
		pad.want(`[...document.querySelectorAll(".paper :is(.name, .label, th, td)")]
			.filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.textContent)`, "")
		pad.eval(`dispatchEvent(new Event("afterprint"))`)
		must(0, proto.EmulationSetEmulatedMedia{}.Call(pad.page))
	}
}
