package jsonwalk

import (
	"errors"
	"io"

	"dicepad/scoring/problem"
)

// maxKeptBytes bounds a list that stays in memory.
const maxKeptBytes = 48 << 20

// Keep decodes the items of the list that comes next, for a visitor who holds on to them.
func Keep[T any](w *Walker, visit func(i int, item T) error) error {
	start := w.decoder.InputOffset()
	return each(w, func(i int, item T) error {
		if w.decoder.InputOffset()-start > maxKeptBytes {
			return problem.Invalid.New("unreadable.long_list")
		}
		return visit(i, item)
	})
}

func each[T any](w *Walker, visit func(i int, item T) error) error {
	return w.within('[', ']', func(i int) error {
		var item T
		if err := w.Decode(&item); err != nil {
			return err
		}
		return visit(i, item)
	})
}

var errEnough = errors.New("the visitor wants no more")

// Stream walks a whole file for the items of one list, for as long as visit returns true. Its error is a refusal.
func Stream[T any](file io.ReaderAt, field string, visit func(i int, item T) bool) error {
	w := New(file)
	err := w.EachField(func(name string) error {
		if name != field {
			return w.Skip()
		}
		return each(w, func(i int, item T) error {
			if !visit(i, item) {
				return errEnough
			}
			return nil
		})
	})
	if errors.Is(err, errEnough) {
		return nil
	}
	return w.Refusal(err)
}
