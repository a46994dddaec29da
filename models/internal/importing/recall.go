package importing

import (
	"bytes"
	"slices"
	"strings"

	"dicepad/models/domain"
)

// PastImport says how an earlier file was read. Of an earlier release's, only the id and the digest are known.
type PastImport struct {
	ID      string
	Digest  []byte
	Header  string
	Choices domain.Choices
}

// Reading is a file as some choices have it, or why they do not let it be read.
type Reading struct {
	domain.File
	Err     error
	Choices domain.Choices
	// Remembered is the import that some of the choices come from.
	Remembered string

	asked domain.Choices
	// contradicts is an import of the same file, not all of whose games are in this reading.
	contradicts string
}

// Read reads an upload with some choices.
func Read(upload domain.Upload, choices domain.Choices) Reading {
	file, err := upload.Read(choices)
	return Reading{File: file, Err: err, Choices: choices, asked: upload.Choices}
}

// maxWaysTried bounds how often a file is read again.
const maxWaysTried = 4

// Recall finds out whether a file was imported before, and may have grown since.
// If so, it is read with the choices of that time, apart from those that the request makes.
func Recall(upload domain.Upload, asked Reading, has Holdings) Reading {
	brought := map[string]*Game{} // by fingerprint
	for i, game := range has.Games {
		for _, fingerprint := range game.Fingerprints {
			if game.ImportID != "" {
				brought[fingerprint] = &has.Games[i]
			}
		}
	}
	reading := asked
	for _, imports := range waysToRead(upload, asked.Header, has.Imports) {
		earlier, now := imports[0].Choices, asked
		if merged := upload.Choices.Over(earlier); merged.Encode() != upload.Choices.Encode() {
			now = Read(upload, merged)
		}
		held := now.holds(brought, imports)
		heldThen := held
		if earlier.Encode() != now.Choices.Encode() {
			heldThen = Read(upload, earlier).holds(brought, imports)
		}
		if len(held)+len(heldThen) == 0 {
			continue
		}
		if reading = now; len(earlier.Values) > 0 {
			reading.Remembered = imports[0].ID
		}
		for game := range heldThen {
			if !held[game] {
				reading.contradicts = game.ImportID
			}
		}
		break
	}
	if len(reading.Columns) > 0 { // only a spreadsheet's games are known by how they are read
		reading.compareWithSameFile(upload.Digest, brought, has.Imports)
	}
	return reading
}

// waysToRead groups the imports of files like this one by their choices, the newest first.
func waysToRead(upload domain.Upload, header string, imports []PastImport) (ways [][]PastImport) {
	places := map[string]int{}
	for _, past := range imports {
		// Without its encoding, a file may have no header to go by.
		alike := past.Header != "" &&
			(strings.HasPrefix(header, past.Header) || header == "" && past.Choices.Has("encoding"))
		choices := past.Choices.Encode()
		if !alike || choices == "" && len(upload.Choices.Values) == 0 {
			continue
		}
		if _, known := places[choices]; !known {
			places[choices], ways = len(ways), append(ways, nil)
		}
		ways[places[choices]] = append(ways[places[choices]], past)
	}
	ways = ways[:min(len(ways), maxWaysTried)]
	for _, way := range ways {
		if way[0].Choices.Has("encoding") { // the file may have been saved in another since
			without := slices.Clone(way)
			without[0].Choices = domain.ChoicesIn(way[0].Choices.Values)
			without[0].Choices.Del("encoding")
			ways = append(ways, without)
		}
	}
	return ways
}

// holds returns those of the games which some imports brought that are in the reading.
func (r Reading) holds(brought map[string]*Game, imports []PastImport) map[*Game]bool {
	held, ids := map[*Game]bool{}, idsOf(imports)
	if r.Err != nil {
		return held
	}
	for record, err := range r.Games {
		if err != nil { // the plan will meet it too
			break
		}
		for _, fingerprint := range record.Fingerprints {
			if game := brought[fingerprint]; game != nil && ids[game.ImportID] {
				held[game] = true
			}
		}
	}
	return held
}

// compareWithSameFile also covers an import whose choices are not known.
func (r *Reading) compareWithSameFile(digest []byte, brought map[string]*Game, imports []PastImport) {
	same := slices.DeleteFunc(slices.Clone(imports), func(past PastImport) bool {
		return !bytes.Equal(past.Digest, digest)
	})
	if len(same) == 0 {
		return
	}
	held, ids := r.holds(brought, same), idsOf(same)
	for _, game := range brought {
		if ids[game.ImportID] && !held[game] {
			r.contradicts = game.ImportID
		}
	}
}

func idsOf(imports []PastImport) map[string]bool {
	ids := map[string]bool{}
	for _, past := range imports {
		ids[past.ID] = true
	}
	return ids
}
