package archive

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"dicepad/models"
)

const (
	// maxValueBytes bounds memory. The largest real game, indented, is well under it.
	maxValueBytes = 2 << 20
	maxPlayers    = 100_000
)

// text reads a file from its start, as UTF-8. A shell or an editor may have saved it with a BOM, or as UTF-16.
func text(file io.ReaderAt) io.Reader {
	return transform.NewReader(io.NewSectionReader(file, 0, math.MaxInt64), encodings.BOMOverride(transform.Nop))
}

// IsJSON reports whether a file starts like a JSON object.
func IsJSON(file io.ReaderAt) bool {
	for in := bufio.NewReader(io.LimitReader(text(file), 1024)); ; {
		if r, _, err := in.ReadRune(); err != nil || !unicode.IsSpace(r) {
			return r == '{'
		}
	}
}

// Read reads all but the games, which are streamed from the file each time they are asked for.
func Read(file io.ReaderAt) (models.File, error) {
	var format string
	var version int
	var players []player
	in := newWalker(file)
	err := in.eachField(func(name string) error {
		switch name {
		case "format":
			return in.decode(&format)
		case "version":
			return in.decode(&version)
		case "players":
			return in.eachItem(func(i int) error {
				if i == maxPlayers {
					return fmt.Errorf("it has more than %d players", maxPlayers)
				}
				players = append(players, player{})
				return in.decode(&players[i])
			})
		default:
			return in.skip()
		}
	})
	switch {
	case format == formatName && version > formatVersion:
		return models.File{}, models.RefuseImport(models.Cell{Pointer: "/version"}.Faultf(
			"This export has format version %d, and this dicepad reads up to %d. Upgrade dicepad.", version, formatVersion))
	case err != nil:
		return models.File{}, in.refusal(err)
	case format != formatName || version < 1:
		return models.File{}, models.RefuseImport(models.Cell{}.Faultf("This JSON is not a dicepad export: it names no format and version."))
	}
	records, err := playerRecords(players)
	return models.File{Players: records, Games: func(yield func(*models.Record, error) bool) { readGames(file, yield) }}, err
}

func playerRecords(players []player) ([]models.PlayerRecord, error) {
	records := make([]models.PlayerRecord, len(players))
	for i, p := range players {
		for _, name := range append(p.MergedNames, p.Name) {
			if _, err := models.CleanPlayerName(name); err != nil {
				return nil, models.RefuseImport(models.Cell{Pointer: fmt.Sprint("/players/", i)}.Faultf("%v", err))
			}
		}
		records[i] = models.PlayerRecord(p)
	}
	return records, nil
}

var errEnough = errors.New("the caller wants no more games")

func readGames(file io.ReaderAt, yield func(*models.Record, error) bool) {
	in := newWalker(file)
	err := in.eachField(func(name string) error {
		if name != "games" {
			return in.skip()
		}
		return in.eachItem(func(i int) error {
			var g game
			if err := in.decode(&g); err != nil {
				return err
			}
			record, err := g.record()
			if record.Source.Pointer = fmt.Sprint("/games/", i); err != nil {
				record.Faults = []models.Fault{record.Source.Faultf("%v", err)}
			}
			if !yield(record, nil) {
				return errEnough
			}
			return nil
		})
	})
	if err != nil && !errors.Is(err, errEnough) {
		yield(nil, in.refusal(err))
	}
}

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
		return errors.New("there is text after its end")
	}
	return nil
}

func (w walker) eachItem(visit func(i int) error) error { return w.within('[', ']', visit) }

func (w walker) within(opening, closing jsontext.Kind, visit func(i int) error) error {
	if token, err := w.decoder.ReadToken(); err != nil {
		return err
	} else if token.Kind() != opening {
		return fmt.Errorf("a %v is missing", opening)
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
	pointer, cause := w.decoder.StackPointer(), err.Error()
	if mismatch, ok := errors.AsType[*json.SemanticError](err); ok {
		pointer, cause = mismatch.JSONPointer, "a value is of the wrong kind"
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		cause = syntax.Err.Error()
	}
	if w.budget.N == 0 {
		cause = "one value in it is too long"
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		cause = "it is cut short"
	}
	return models.RefuseImport(models.Cell{Pointer: fmt.Sprintf("%.200s", pointer)}.Faultf(
		"The export cannot be read, near byte %d: %s.", w.decoder.InputOffset(), cause))
}
