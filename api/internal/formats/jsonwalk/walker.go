// Package jsonwalk steps through a large JSON object of lists, in bounded time and memory.
package jsonwalk

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"dicepad/models/domain"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

const (
	// maxValueBytes bounds a field, or an item of a list. The largest real game, indented, is well under it.
	maxValueBytes = 8 << 20
	// maxValueParts bounds what is decoded from one, since three bytes can make a whole struct.
	maxValueParts = 250_000
	// maxTextBytes bounds a string in one, since faults hold on to what they quote.
	maxTextBytes = 256 << 10
	// maxKeptBytes bounds a list that stays in memory.
	maxKeptBytes = 48 << 20
	// maxEntries bounds the fields and items of a document.
	maxEntries = 1_000_000
	// maxFields is apart, because the decoder remembers the name of each.
	maxFields     = 1_000
	maxFieldBytes = 1_000
)

// text reads a file from its start, as UTF-8. A shell or an editor may have saved it with a BOM, or as UTF-16.
func text(file io.ReaderAt) io.Reader {
	whole := bufio.NewReaderSize(io.NewSectionReader(file, 0, math.MaxInt64), 64<<10)
	return transform.NewReader(whole, unicode.BOMOverride(transform.Nop))
}

var opening = regexp.MustCompile(`^\s*(\[\s*)?\{`)

// IsJSON reports whether a file starts like a JSON object, or a list of them.
func IsJSON(file io.ReaderAt) bool {
	return opening.MatchReader(bufio.NewReader(io.LimitReader(text(file), 1024)))
}

// Walker holds one value of a document at a time. Its first failure ends every loop over it, and Err then says why.
type Walker struct {
	budget  *io.LimitedReader
	decoder *jsontext.Decoder
	entries int
	failure error
}

// New starts at the beginning of a file.
func New(file io.ReaderAt) *Walker {
	budget := &io.LimitedReader{R: text(file), N: maxValueBytes}
	return &Walker{budget: budget, decoder: jsontext.NewDecoder(budget)}
}

// Next tells what kind of value comes next.
func (w *Walker) Next() jsontext.Kind { return w.decoder.PeekKind() }

// check ends the walk unless err is nil, and reports whether it goes on.
func (w *Walker) check(err error) bool {
	w.failure = cmp.Or(w.failure, err)
	return w.failure == nil
}

// Decode reads the next value, and reports whether it could.
func (w *Walker) Decode(into any) bool {
	value, err := w.decoder.ReadValue()
	switch {
	case err != nil:
	case bytes.Count(value, []byte(",")) > maxValueParts || hasLongText(value):
		err = problem.Invalid.New("unreadable.long_value")
	default:
		err = json.Unmarshal(value, into, jsontext.AllowDuplicateNames(true)) // ReadValue has looked for those
	}
	return w.check(err)
}

func hasLongText(value jsontext.Value) bool {
	if len(value) <= maxTextBytes {
		return false
	}
	for in := jsontext.NewDecoder(bytes.NewBuffer(value)); ; {
		token, err := in.ReadToken()
		if err != nil {
			return false // the end, since the value is known to be sound
		}
		if token.Kind() == '"' && len(token.String()) > maxTextBytes {
			return true
		}
	}
}

// skip passes over the next value. A list may be of any length.
func (w *Walker) skip() {
	skipOne := func(int) bool {
		_, err := w.decoder.ReadValue()
		return w.check(err)
	}
	if w.Next() == '[' {
		w.within('[', ']', skipOne)
	} else {
		skipOne(0)
	}
}

// Fields yields the names in the object that is the whole document. It skips each value that the loop does not read.
func (w *Walker) Fields(yield func(name string) bool) {
	ended := w.within('{', '}', func(i int) bool {
		token, err := w.decoder.ReadToken()
		switch start := w.decoder.InputOffset(); {
		case err != nil:
			return w.check(err)
		case i == maxFields:
			return w.check(problem.Invalid.New("unreadable.too_many", maxFields))
		case len(token.String()) > maxFieldBytes:
			return w.check(problem.Invalid.New("unreadable.long_value"))
		case !yield(token.String()):
			return false
		case w.failure == nil && w.decoder.InputOffset() == start:
			w.skip()
		}
		return true
	})
	if !ended {
		return
	}
	if _, err := w.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		w.failure = problem.Invalid.New("unreadable.trailing_text")
	}
}

// within visits each entry of a list or an object, and reports whether it came to the end.
func (w *Walker) within(opening, closing jsontext.Kind, visit func(i int) bool) bool {
	if token, err := w.decoder.ReadToken(); err != nil || token.Kind() != opening {
		return w.check(cmp.Or[error](err, problem.Invalid.New("unreadable.missing", opening.String())))
	}
	for i := 0; w.Next() != closing; i++ {
		if w.entries++; w.entries > maxEntries {
			return w.check(problem.Invalid.New("unreadable.too_many", maxEntries))
		}
		w.budget.N = maxValueBytes
		if !visit(i) || w.failure != nil {
			return false
		}
	}
	_, err := w.decoder.ReadToken()
	return w.check(err)
}

// Err says where and why a walk failed. A loop's own refusal of the file passes unchanged,
// and so does the end of a request, which is no fault of the file.
func (w *Walker) Err() error {
	err := w.failure
	if err == nil || problem.CodeOf(err) == problem.InvalidImport || errors.Is(err, context.Canceled) {
		return err
	}
	pointer, cause := w.decoder.StackPointer(), problem.MessageOf(err)
	if mismatch, ok := errors.AsType[*json.SemanticError](err); ok {
		pointer, cause = pointer+mismatch.JSONPointer, locale.Say("unreadable.wrong_kind")
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		cause = problem.MessageOf(syntax.Err)
	}
	if w.budget.N == 0 {
		cause = locale.Say("unreadable.long_value")
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		cause = locale.Say("unreadable.cut_short")
	}
	at := problem.Cell{Pointer: fmt.Sprintf("%.200s", pointer)}
	return domain.RefuseImport(at.Fault(locale.Say("archive.unreadable", w.decoder.InputOffset(), cause)))
}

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
