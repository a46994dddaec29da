package archive

import (
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"dicepad/models/domain"
)

// walker steps through a JSON document, holding one bounded value at a time.
type walker struct {
	budget  *io.LimitedReader
	decoder *jsontext.Decoder
}

func newWalker(file io.ReaderAt) walker {
	budget := &io.LimitedReader{R: text(file), N: maxValueBytes}
	return walker{budget, jsontext.NewDecoder(budget)}
}

func (w walker) decode(into any) error { return json.UnmarshalDecode(w.decoder, into) }

func (w walker) skip() error {
	if w.decoder.PeekKind() == '[' {
		return w.eachItem(func(int) error { return w.decoder.SkipValue() })
	}
	return w.decoder.SkipValue()
}

// eachField visits the fields of the object that is the whole document.
func (w walker) eachField(visit func(name string) error) error {
	err := w.within('{', '}', func(int) error {
		name, err := w.decoder.ReadToken()
		if err != nil {
			return err
		}
		return visit(name.String())
	})
	if err != nil {
		return err
	}
	if _, err := w.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return domain.Invalid(say("unreadable.trailing_text"))
	}
	return nil
}

func (w walker) eachItem(visit func(i int) error) error { return w.within('[', ']', visit) }

func (w walker) within(opening, closing jsontext.Kind, visit func(i int) error) error {
	if token, err := w.decoder.ReadToken(); err != nil {
		return err
	} else if token.Kind() != opening {
		return domain.Invalid(say("unreadable.missing", opening.String()))
	}
	for i := 0; w.decoder.PeekKind() != closing; i++ {
		w.budget.N = maxValueBytes
		if err := visit(i); err != nil {
			return err
		}
	}
	_, err := w.decoder.ReadToken()
	return err
}

func (w walker) refusal(err error) error {
	pointer, cause := w.decoder.StackPointer(), domain.MessageOf(err)
	if mismatch, ok := errors.AsType[*json.SemanticError](err); ok {
		pointer, cause = mismatch.JSONPointer, say("unreadable.wrong_kind")
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		cause = domain.MessageOf(syntax.Err)
	}
	if w.budget.N == 0 {
		cause = say("unreadable.long_value")
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		cause = say("unreadable.cut_short")
	}
	return refuseAt(fmt.Sprintf("%.200s", pointer), say("archive.unreadable", w.decoder.InputOffset(), cause))
}
