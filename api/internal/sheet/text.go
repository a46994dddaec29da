package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"dicepad/models/domain"
)

// maxRowBytes keeps a file that is one endless row from taking a great deal of memory.
const maxRowBytes = 256 << 10

var separatorLine = regexp.MustCompile(`^"?(?i:sep)=([,;\t|])"?[,;\t]*\n`)

func openText(data []byte) (table, error) {
	text, err := decode(data)
	if err != nil {
		return table{}, err
	}
	if joined := []byte("\n" + byteOrderMark); bytes.Contains(text, joined) { // files that were joined keep theirs
		text = bytes.ReplaceAll(text, joined, []byte("\n"))
	}
	if bytes.ContainsRune(text, '\r') {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	text = bytes.TrimRight(text, "\x1a") // the end-of-file mark of DOS

	var separator rune
	if line := separatorLine.FindSubmatch(text); line != nil {
		// Excel hides this line, so it has no row number.
		separator, text = rune(line[1][0]), text[len(line[0]):]
	} else {
		separator = guessSeparator(text)
	}
	for _, err := range textRows(text, separator, false) {
		if err != nil {
			return table{}, err
		}
	}
	return table{rows: textRows(text, separator, true)}, nil
}

func decode(data []byte) (text []byte, err error) {
	var from encoding.Encoding
	start := data[:min(len(data), 64)]
	switch zero := bytes.IndexByte(start, 0); {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")):
		from = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case zero%2 == 1: // the high byte of an ASCII letter
		from = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case zero >= 0:
		from = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case !utf8.Valid(data):
		from = charmap.Windows1252
	}
	if text = data; from != nil {
		if from == charmap.Windows1252 && bytes.HasPrefix(data, []byte(byteOrderMark)) {
			return nil, refuseFile(say("text.mixed_encodings"))
		}
		text, err = from.NewDecoder().Bytes(data)
	}
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return nil, refuseFile(say("text.not_text"))
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, refuseFile(say("text.empty"))
	}
	return bytes.TrimPrefix(text, []byte(byteOrderMark)), nil
}

// guessSeparator takes the one that leaves the most cells meaning something.
// Counting separators would be misled by commas in names, dates and decimals.
func guessSeparator(text []byte) rune {
	best, bestScore := ',', 0
	for _, separator := range ",;\t|" {
		score := 0
		head, _ := firstRows(textRows(text, separator, true)) // what came before a fault is enough
		for _, r := range head {
			for _, cell := range r.cells {
				if isValue(cell) || readHeader(cell).role != unknownRole {
					score++
				}
			}
		}
		if score > bestScore {
			best, bestScore = separator, score
		}
	}
	return best
}

// textRows with lenient set accepts a quote inside a plain cell, as in 5" dice.
// That would also let an unclosed quote swallow the rows after it, so openText looks for those first.
func textRows(text []byte, separator rune, lenient bool) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		budget := &io.LimitedReader{R: bytes.NewReader(text)}
		in := csv.NewReader(budget)
		in.Comma, in.FieldsPerRecord, in.LazyQuotes, in.TrimLeadingSpace = separator, -1, lenient, separator != '\t'
		continuations := 0 // lines that a spreadsheet does not number, being inside a cell
		for {
			budget.N = maxRowBytes
			cells, err := in.Read()
			switch broken, _ := errors.AsType[*csv.ParseError](err); {
			case budget.N == 0:
				yield(row{}, refuseFile(say("text.long_row", maxRowBytes>>10)))
				return
			case errors.Is(err, csv.ErrQuote):
				at := domain.Cell{Row: broken.StartLine - continuations}
				yield(row{}, domain.RefuseImport(at.Fault(say("text.open_quote", at.Row))))
				return
			case errors.Is(err, io.EOF):
				return
			case err != nil: // a quote inside a plain cell
				continue
			}
			line, _ := in.FieldPos(0)
			number := line - continuations
			for _, cell := range cells {
				continuations += strings.Count(cell, "\n")
			}
			if r := newRow(number, cells); len(r.cells) > 0 && !yield(r, nil) {
				return
			}
		}
	}
}

// newRow trims the cells, and drops the empty ones at the end.
func newRow(number int, cells []string) row {
	end := 0
	for i := range cells {
		if cells[i] = strings.TrimSpace(cells[i]); cells[i] != "" {
			end = i + 1
		}
	}
	return row{number, cells[:end]}
}
