package jsonwalk

import (
	"fmt"
	"io"

	"dicepad/models/domain"
	"dicepad/scoring/problem"
)

// maxKeptBytes bounds a list that stays in memory.
const maxKeptBytes = 48 << 20

// Keep decodes the items of the list that comes next, for a visitor who holds on to them.
func Keep[T any](w *Walker, visit func(i int, item T) error) {
	start := w.decoder.InputOffset()
	w.within('[', ']', func(i int) bool {
		var item T
		if w.Decode(&item) && w.decoder.InputOffset()-start > maxKeptBytes {
			w.failure = problem.Invalid.New("unreadable.long_list")
		}
		return w.failure == nil && w.check(visit(i, item))
	})
}

// Games walks a whole file for the items of one list, and yields the game that read makes of each, if it makes one.
// An error from read is that game's fault.
func Games[T any](
	file io.ReaderAt, field string, read func(T) (*domain.Record, error), yield func(*domain.Record, error) bool,
) {
	w := New(file)
	visit := func(i int) bool {
		var item T
		if !w.Decode(&item) {
			return false
		}
		game, err := read(item)
		if game == nil {
			return true
		}
		game.Source.Pointer = fmt.Sprintf("/%s/%d", field, i)
		if err != nil {
			game.Faults = []problem.Fault{game.Source.Fault(problem.MessageOf(err))}
		}
		return yield(game, nil)
	}
	for name := range w.Fields {
		if name == field && !w.within('[', ']', visit) {
			break
		}
	}
	if err := w.Err(); err != nil {
		yield(nil, err)
	}
}
