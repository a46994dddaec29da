//go:build unix

package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"os/exec"
	"regexp"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"dicepad/api/internal/dev/apitest"
)

var pdfPage = regexp.MustCompile(`/Type\s*/Page\b`)

// pictureOf draws the first page of a PDF, as a printer would.
func pictureOf(t *testing.T, pdf []byte) image.Image {
	t.Helper()
	if _, err := exec.LookPath("pdftoppm"); err != nil {
		apitest.Lacks(t, "pdftoppm: on Debian, apt-get install poppler-utils")
	}
	draw := exec.Command("pdftoppm", "-png", "-singlefile", "-r", "150")
	draw.Stdin = bytes.NewReader(pdf)
	return must(png.Decode(bytes.NewReader(must(draw.Output()))))
}

// rowLines counts the lines that begin at a card's left edge, by whether they run on to its right one.
func rowLines(page image.Image) (whole, broken int) {
	isInk := func(x, y int) bool { return color.GrayModel.Convert(page.At(x, y)).(color.Gray).Y < 230 }
	size := page.Bounds().Size()
	left, right := 0, size.X-1
	for !isInk(left, size.Y/3) {
		left++
	}
	for !isInk(right, size.Y/3) {
		right--
	}
	longest := 0 // of the rows of pixels that make up one line
	for y := range size.Y {
		run := 0
		for run <= right-left && isInk(left+run, y) {
			run++
		}
		switch {
		case run > size.X/10:
			longest = max(longest, run)
		case longest >= right-left:
			whole, longest = whole+1, 0
		case longest > 0:
			broken, longest = broken+1, 0
		}
	}
	return whole, broken
}

func TestCardsPrintWholeOnA4AndLetter(t *testing.T) {
	r := newRoom(t)
	finished := func(rules, players, dice string) string {
		game := r.Start(`{"rules":"` + rules + `","players":` + players + `}`)
		game.Finish(dice)
		return "game/" + game.ID
	}
	const five = `["Ann","Bo","Zoë","Grandma Wilhelmina-Josephine","Ed"]`
	pad := r.phone(r.key("play", ""))
	for _, card := range []struct {
		name, screen string
		pages, lines int
	}{
		{"blank", "blank", 1, 19},
		{"blank-maxi", "blank/maxi_yatzy", 1, 25},
		{"blank-triple", "blank/triple_yahtzee", 1, 20},
		{"ten", finished("maxi_yatzy", tenPlayers, "123446"), 1, 25},
		{"triple", finished("triple_yahtzee", five, "12346"), 2, 20},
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
				if whole, broken := rowLines(pictureOf(t, pdf)); whole < card.lines || broken > 0 {
					t.Errorf("%s has %d whole row lines and %d broken ones, want %d", name, whole, broken, card.lines)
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
