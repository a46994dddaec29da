package importing

import (
	"bytes"
	"net/url"
	"slices"
	"strings"

	"dicepad/models/domain"
)

// PastImport says how an earlier file was read. Of an earlier release's, only the id and the digest are known.
type PastImport struct {
	ID      string
	Digest  []byte
	Header  string
	Choices string // as a query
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
	for _, way := range waysToRead(upload, asked.Header, has.Imports) {
		earlier, now := way.choices, asked
		if merged := upload.Choices.Over(earlier); merged.Encode() != upload.Choices.Encode() {
			now = Read(upload, merged)
		}
		held := now.holds(brought, way.imports)
		heldThen := held
		if earlier.Encode() != now.Choices.Encode() {
			heldThen = Read(upload, earlier).holds(brought, way.imports)
		}
		if len(held)+len(heldThen) == 0 {
			continue
		}
		if reading = now; len(earlier.Values) > 0 {
			reading.Remembered = way.newest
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

// way is some choices, and the ids of the imports that were made with them.
type way struct {
	choices domain.Choices
	imports map[string]bool
	newest  string
}

// waysToRead groups the imports of files like this one by their choices, the newest first.
func waysToRead(upload domain.Upload, header string, imports []PastImport) (ways []way) {
	for _, past := range imports {
		query, _ := url.ParseQuery(past.Choices) // it was written by Encode
		choices := domain.ChoicesIn(query)
		// Without its encoding, a file may have no header to go by.
		alike := strings.HasPrefix(header, past.Header) || header == "" && choices.Has("encoding")
		if past.Header == "" || !alike || len(choices.Values)+len(upload.Choices.Values) == 0 {
			continue
		}
		if i := slices.IndexFunc(ways, func(w way) bool { return w.choices.Encode() == choices.Encode() }); i >= 0 {
			ways[i].imports[past.ID] = true
		} else if len(ways) < maxWaysTried {
			ways = append(ways, way{choices, map[string]bool{past.ID: true}, past.ID})
		}
	}
	for _, with := range ways {
		if with.choices.Has("encoding") { // the file may have been saved in another since
			without := domain.ChoicesIn(with.choices.Values)
			without.Del("encoding")
			ways = append(ways, way{without, with.imports, with.newest})
		}
	}
	return ways
}

// holds returns those of the games which some imports brought that are in the reading.
func (r Reading) holds(brought map[string]*Game, imports map[string]bool) map[*Game]bool {
	held := map[*Game]bool{}
	if r.Err != nil {
		return held
	}
	for record, err := range r.Games {
		if err != nil { // the plan will meet it too
			break
		}
		for _, fingerprint := range record.Fingerprints {
			if game := brought[fingerprint]; game != nil && imports[game.ImportID] {
				held[game] = true
			}
		}
	}
	return held
}

// compareWithSameFile also covers an import whose choices are not known.
func (r *Reading) compareWithSameFile(digest []byte, brought map[string]*Game, imports []PastImport) {
	same := map[string]bool{}
	for _, past := range imports {
		if bytes.Equal(past.Digest, digest) {
			same[past.ID] = true
		}
	}
	if len(same) == 0 {
		return
	}
	held := r.holds(brought, same)
	for _, game := range brought {
		if same[game.ImportID] && !held[game] {
			r.contradicts = game.ImportID
		}
	}
}
