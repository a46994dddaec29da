package archive

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"unicode"

	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"dicepad/models/domain"
	"dicepad/scoring"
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
func Read(file io.ReaderAt) (domain.File, error) {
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
					return domain.Invalid(say("unreadable.too_many_players", maxPlayers))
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
		return domain.File{}, refuseAt("/version", say("archive.newer", version, formatVersion))
	case err != nil:
		return domain.File{}, in.refusal(err)
	case format != formatName || version < 1:
		return domain.File{}, refuseAt("", say("archive.foreign"))
	}
	records, err := playerRecords(players)
	games := func(yield func(*domain.Record, error) bool) { readGames(file, yield) }
	return domain.File{Players: records, Games: games}, err
}

func refuseAt(pointer string, message scoring.Message) error {
	return domain.RefuseImport(domain.Cell{Pointer: pointer}.Fault(message))
}

func playerRecords(players []player) ([]domain.PlayerRecord, error) {
	records := make([]domain.PlayerRecord, len(players))
	for i, p := range players {
		for _, name := range append(p.MergedNames, p.Name) {
			if _, err := domain.CleanPlayerName(name); err != nil {
				return nil, refuseAt(fmt.Sprint("/players/", i), domain.MessageOf(err))
			}
		}
		records[i] = domain.PlayerRecord(p)
	}
	return records, nil
}

var errEnough = errors.New("the caller wants no more games")

func readGames(file io.ReaderAt, yield func(*domain.Record, error) bool) {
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
			record.Source.Pointer = fmt.Sprint("/games/", i)
			if err != nil {
				record.Faults = []domain.Fault{record.Source.Fault(domain.MessageOf(err))}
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
