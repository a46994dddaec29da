// Package formats tells what kind of file was uploaded, and hands it to the package for that format.
package formats

import (
	"context"
	"errors"
	"io"

	"dicepad/api/internal/formats/archive"
	"dicepad/api/internal/formats/bgstats"
	"dicepad/api/internal/formats/jsonwalk"
	"dicepad/api/internal/formats/sheet"
	"dicepad/models/domain"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// Read finds the games in a file, which must stay open for as long as they are read. That stops when ctx ends.
func Read(ctx context.Context, upload *io.SectionReader, options sheet.Options) (domain.File, error) {
	if !jsonwalk.IsJSON(upload) {
		return sheet.Read(ctx, upload, options)
	}
	file := whileWanted{ctx, upload}
	switch source, err := sourceOf(file); {
	case err != nil:
		return domain.File{}, err
	case source == fromDicepad:
		return archive.Read(file)
	case source == fromBGStats:
		return bgstats.Read(file, bgstats.Options{Rules: options.Rules, House: options.House})
	default:
		return domain.File{}, domain.RefuseImport(problem.Cell{}.Fault(locale.Say("import.foreign")))
	}
}

// whileWanted is a file that can be read only until its context ends.
type whileWanted struct {
	ctx  context.Context
	file io.ReaderAt
}

func (w whileWanted) ReadAt(into []byte, offset int64) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.file.ReadAt(into, offset)
}

// source is the program that wrote a JSON file.
type source int

const (
	fromElsewhere source = iota
	fromDicepad
	fromBGStats
)

var errKnown = errors.New("the source is known")

// sourceOf goes by the fields at the top of a JSON file, and reads no further than it must.
func sourceOf(file io.ReaderAt) (found source, err error) {
	in, lists := jsonwalk.New(file), map[string]bool{}
	if in.Next() == '[' {
		return fromElsewhere, nil
	}
	err = in.EachField(func(name string) error {
		lists[name] = in.Next() == '['
		if lists["players"] && lists["games"] && lists["plays"] {
			found = fromBGStats
			return errKnown
		}
		if name != "format" || in.Next() != '"' {
			return in.Skip()
		}
		var format string
		if err := in.Decode(&format); err != nil || format != archive.FormatName {
			return err
		}
		found = fromDicepad
		return errKnown
	})
	if errors.Is(err, errKnown) {
		return found, nil
	}
	return fromElsewhere, in.Refusal(err)
}
