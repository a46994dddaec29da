// Package formats tells what kind of file was uploaded, and hands it to the package for that format.
package formats

import (
	"cmp"
	"context"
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
	file, foreign := whileWanted{ctx, upload}, domain.RefuseImport(problem.Cell{}.Fault(locale.Say("import.foreign")))
	in, lists := jsonwalk.New(file), map[string]bool{}
	if in.Next() == '[' {
		return domain.File{}, foreign
	}
	// The fields at the top tell which program wrote it, and no more is read than it takes.
	for name := range in.Fields {
		if lists[name] = in.Next() == '['; lists["players"] && lists["games"] && lists["plays"] {
			return bgstats.Read(file, options.Rules, options.House)
		}
		var format string
		if name == "format" && in.Next() == '"' && in.Decode(&format) && format == archive.FormatName {
			return archive.Read(file)
		}
	}
	return domain.File{}, cmp.Or(in.Err(), foreign)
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
