package sheet

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"dicepad/api/internal/formats/grid"
	"dicepad/scoring"
)

var awkwardNames = []string{
	"Mia", "Max", "Min", "Ave", "May", "Won", "Chance", "Jo Best", "Bo Low", "Tower", "Day", "Zoë", "Lille", "O'Neil",
}

// playedGame has a card for each player.
type playedGame struct {
	day   string
	cards []scoring.Card
}

type history struct {
	names []string
	games []playedGame
}

func drawHistory(random *rand.Rand) (h history) {
	for _, i := range random.Perm(len(awkwardNames))[:2+random.IntN(3)] {
		h.names = append(h.names, awkwardNames[i])
	}
	rules := scoring.DefaultRules()
	for i := range 2 + random.IntN(2) {
		game := playedGame{day: fmt.Sprintf("2021-05-%d", 14+i)}
		for range h.names {
			card := rules.CardToCopy()
			for _, box := range rules.Boxes {
				for !card.Full() {
					if next, err := card.With(box.ID, random.IntN(51)); err == nil {
						card = next
						break
					}
				}
			}
			game.cards = append(game.cards, card)
		}
		h.games = append(h.games, game)
	}
	return h
}

func (h history) summary() string {
	var lines []string
	for _, game := range h.games {
		var results []string
		for i, name := range h.names {
			results = append(results, name+" "+total(game.cards[i]))
		}
		lines = append(lines, game.day+" "+strings.Join(results, ", "))
	}
	return strings.Join(lines, "\n")
}

func total(card scoring.Card) string { return strconv.Itoa(card.Totals().Total) }

func boxAt(card scoring.Card, place int) string {
	points, _ := card.At(place)
	return strconv.Itoa(points)
}

func each[T any](items []T, cell func(int, T) string) (cells []string) {
	for i, item := range items {
		cells = append(cells, cell(i, item))
	}
	return cells
}

func line(first string, rest ...[]string) []string {
	return append([]string{first}, slices.Concat(rest...)...)
}

var boxLabels = each(scoring.DefaultRules().Boxes, func(_ int, box scoring.BoxRule) string { return box.Label })

func totalsOf(game playedGame) []string {
	return each(game.cards, func(_ int, card scoring.Card) string { return total(card) })
}

// writers write a history in each layout.
var writers = map[string]func(history) [][]string{
	"a row for each game": func(h history) [][]string {
		rows := [][]string{line("Date", h.names)}
		for _, game := range h.games {
			rows = append(rows, line(game.day, totalsOf(game)))
		}
		return rows
	},
	"a row for each player": func(h history) [][]string {
		rows := [][]string{line("Date", []string{"Player"}, boxLabels, []string{"Total"})}
		for _, game := range h.games {
			for i, card := range game.cards {
				boxes := each(boxLabels, func(place int, _ string) string { return boxAt(card, place) })
				rows = append(rows, line(game.day, h.names[i:i+1], boxes, []string{total(card)}))
			}
		}
		return rows
	},
	"a row for each box": func(h history) [][]string {
		rows := [][]string{{"Date", "Player", "Box", "Score"}}
		for _, game := range h.games {
			for i, card := range game.cards {
				for place, label := range boxLabels {
					rows = append(rows, []string{game.day, h.names[i], label, boxAt(card, place)})
				}
			}
		}
		return rows
	},
	"pairs": func(h history) [][]string {
		rows := [][]string{{"Date"}}
		for i := range h.names {
			rows[0] = append(rows[0], fmt.Sprint("Player ", i+1), fmt.Sprint("Score ", i+1))
		}
		for _, game := range h.games {
			row := []string{game.day}
			for i, name := range h.names {
				row = append(row, name, total(game.cards[i]))
			}
			rows = append(rows, row)
		}
		return rows
	},
	"a column for each game": func(h history) [][]string {
		rows := [][]string{line("Player", each(h.games, func(_ int, game playedGame) string { return game.day }))}
		for i, name := range h.names {
			totals := each(h.games, func(_ int, game playedGame) string { return totalsOf(game)[i] })
			rows = append(rows, line(name, totals))
		}
		return rows
	},
	"paper cards": func(h history) (rows [][]string) {
		for _, game := range h.games {
			rows = append(rows, line(game.day, h.names))
			for place, label := range boxLabels {
				boxes := each(game.cards, func(_ int, c scoring.Card) string { return boxAt(c, place) })
				rows = append(rows, line(label, boxes))
			}
			rows = append(rows, line("Total", totalsOf(game)))
		}
		return rows
	},
}

func asCSV(rows [][]string) string {
	return strings.Join(each(rows, func(_ int, row []string) string { return strings.Join(row, ",") }), "\n")
}

// scribble adds what people write in and around their tables.
func scribble(random *rand.Rand, rows [][]string) [][]string {
	scribbles := []string{"ouch", "17", "230", "Total", "Max", "-", "19:30", "2021-01-01", "Chance"}
	for range 1 + random.IntN(3) {
		at, text := random.IntN(len(rows)), scribbles[random.IntN(len(scribbles))]
		switch random.IntN(4) {
		case 0:
			rows = slices.Insert(rows, at, []string{text})
		case 1:
			rows = slices.Insert(rows, at+1, []string{text, "230"})
		case 2:
			rows[at] = append(rows[at], "", text)
		default:
			rows[at][random.IntN(len(rows[at]))] = text
		}
	}
	return rows
}

// outcome is all that a reader is told of a file.
func outcome(rows [][]string) string {
	data := asCSV(rows)
	file, _ := read(data, Options{})
	return fmt.Sprint(summary(data, Options{}), warningsOf(data, Options{}), file.Columns)
}

// reported returns a test of whether a warning or a fault names a cell's row or column.
func reported(rows [][]string) func(row, column int) bool {
	file, err := read(asCSV(rows), Options{})
	if err != nil {
		return func(int, int) bool { return true } // the whole file is refused
	}
	named, ignored := map[string]bool{}, map[string]bool{}
	for _, w := range file.Warnings.Warnings() {
		_, others, _ := strings.Cut(w.Message.String(), "The next are at ")
		for row := range strings.SplitSeq(fmt.Sprint(w.Row, ", ", strings.TrimSuffix(others, ".")), ", ") {
			named[row] = true
		}
		for _, c := range file.Columns {
			if c.Role == "ignored" && (w.Column == c.Header || w.Column == c.Letter) {
				ignored[c.Letter] = true
			}
		}
	}
	refused := slices.ContainsFunc(gamesIn(file), hasFaults) // and then nothing is imported
	return func(row, column int) bool {
		return refused || named[strconv.Itoa(row+1)] || ignored[grid.Letter(column)]
	}
}

// The law of the reader, seen from outside: a cell is used if the outcome changes with it.
func TestEveryCellIsUsedOrReported(t *testing.T) {
	for name, write := range writers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(20) {
				random := rand.New(rand.NewPCG(seed, 14))
				h := drawHistory(random)
				wantUnderstood(t, asCSV(write(h)), asCSV(write(h)), Options{}, h.summary())
				if t.Failed() {
					return
				}

				rows := scribble(random, write(h))
				before, isReported := outcome(rows), reported(rows)
				for range 15 {
					row := random.IntN(len(rows))
					column := random.IntN(len(rows[row]))
					was := rows[row][column]
					if was == "" || isReported(row, column) {
						continue
					}
					rows[row][column] = "Zed"
					if number, err := strconv.Atoi(was); err == nil {
						rows[row][column] = strconv.Itoa(number + 1)
					}
					after := outcome(rows)
					if rows[row][column] = was; after == before {
						t.Fatalf("%s%d is lost without a word:\n%s", grid.Letter(column), row+1, asCSV(rows))
					}
				}
			}
		})
	}
}
