package grid

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"dicepad/models/domain"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

const (
	// maxRowBytes keeps a file that is one endless row from taking a great deal of memory.
	maxRowBytes = 256 << 10
	// sampleBytes is how much of a file its separator is guessed from.
	sampleBytes   = 64 << 10
	byteOrderMark = "\ufeff"
)

// ParseEncoding finds an encoding by one of its WHATWG labels, such as windows-1250.
func ParseEncoding(label string) (encoding.Encoding, error) {
	found, err := htmlindex.Get(label)
	if err != nil || found == encoding.Replacement {
		return nil, problem.Invalid.New("text.encoding", label)
	}
	return found, nil
}

var separatorLine = regexp.MustCompile(`^"?(?i:sep)=([,;\t|])"?[,;\t]*\n`)

func (b *builder) readText(file *io.SectionReader, named encoding.Encoding) (*Sheet, error) {
	data := make([]byte, file.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, err
	}
	text, guessed, err := decode(data, named)
	if err != nil {
		return nil, err
	}
	text = plainLines(text)

	var separator rune
	if line := separatorLine.FindSubmatch(text); line != nil {
		// Excel hides this line, so it has no row number.
		separator, text = rune(line[1][0]), text[len(line[0]):]
	} else {
		separator = guessSeparator(text[:min(len(text), sampleBytes)])
	}
	// Lenient reading accepts a quote inside a plain cell, as in 5" dice. It would
	// also let an unclosed quote swallow the rows after it, so those are looked for first.
	if err := eachRecord(text, separator, false, func(int, []string) error { return b.ctx.Err() }); err != nil {
		return nil, err
	}
	sheet := &Sheet{GuessedEncoding: guessed}
	var cells []Cell
	return sheet, eachRecord(text, separator, true, func(number int, fields []string) error {
		cells = cells[:0]
		for column, field := range fields {
			if cell, ok := b.values.cell(column, Empty, field); ok {
				cells = append(cells, cell)
			}
		}
		return b.addRow(sheet, Row{Number: number, Cells: cells})
	})
}

// decode trusts a byte order mark most, then the encoding that was named, and then the bytes.
func decode(data []byte, from encoding.Encoding) (text []byte, guessed bool, err error) {
	marked := bytes.HasPrefix(data, []byte(byteOrderMark))
	start := data[:min(len(data), 64)]
	switch zero := bytes.IndexByte(start, 0); {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")):
		from = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case (marked || from == unicode.UTF8) && !utf8.Valid(data):
		return nil, false, refuse(locale.Say("text.mixed_encodings"))
	case marked || from == unicode.UTF8:
		from = nil
	case from != nil:
	case bytes.Count(start, []byte{0}) == 1: // no UTF-16 has so few
	case zero%2 == 1: // the high byte of an ASCII letter
		from = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case zero >= 0:
		from = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case !utf8.Valid(data):
		from, guessed = charmap.Windows1252, true
	}
	text = data
	if from != nil {
		text, err = from.NewDecoder().Bytes(data)
	}
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return nil, false, refuse(locale.Say("text.not_text"))
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, false, refuse(locale.Say("text.empty"))
	}
	return text, guessed, nil
}

// plainLines ends each line with \n, and drops the marks that files begin and end with. It works in place.
func plainLines(text []byte) []byte {
	plain := text[:0]
	text = bytes.TrimRight(text, "\x1a") // the end-of-file mark of DOS
	for len(text) > 0 {
		text = bytes.TrimPrefix(text, []byte(byteOrderMark)) // files that were joined keep theirs
		end := bytes.IndexAny(text, "\r\n")
		if end < 0 {
			return append(plain, text...)
		}
		line, rest := text[:end], text[end+1:]
		if text[end] == '\r' {
			rest = bytes.TrimPrefix(rest, []byte("\n"))
		}
		plain, text = append(append(plain, line...), '\n'), rest
	}
	return plain
}

// guessSeparator takes the one that leaves the most cells as numbers, dates or plain words.
// Counting separators would be misled by commas in names, dates and decimals.
func guessSeparator(sample []byte) rune {
	const separators = ",;\t|"
	if !bytes.ContainsAny(sample, separators[1:]) {
		return ','
	}
	best, bestScore := ',', 0
	for _, separator := range separators {
		score, values := 0, newValues(0)
		// What came before a fault is enough.
		_ = eachRecord(sample, separator, true, func(_ int, fields []string) error {
			for _, field := range fields {
				cell, ok := values.cell(0, Empty, field)
				if ok && (values.list[cell.value].Kind != Text || !strings.ContainsAny(field, separators)) {
					score++
				}
			}
			return nil
		})
		if score > bestScore {
			best, bestScore = separator, score
		}
	}
	return best
}

func eachRecord(text []byte, separator rune, lenient bool, visit func(row int, fields []string) error) error {
	budget := &io.LimitedReader{R: bytes.NewReader(text)}
	in := csv.NewReader(budget)
	in.Comma, in.LazyQuotes, in.TrimLeadingSpace = separator, lenient, separator != '\t'
	in.FieldsPerRecord, in.ReuseRecord = -1, true
	continuations := 0 // lines that a spreadsheet does not number, being inside a cell
	for {
		budget.N = maxRowBytes
		fields, err := in.Read()
		switch broken, _ := errors.AsType[*csv.ParseError](err); {
		case budget.N == 0:
			return refuse(locale.Say("text.long_row", maxRowBytes>>10))
		case errors.Is(err, csv.ErrQuote):
			at := problem.Cell{Row: broken.StartLine - continuations}
			return domain.RefuseImport(at.Fault(locale.Say("text.open_quote", at.Row)))
		case errors.Is(err, io.EOF):
			return nil
		case err != nil: // a quote inside a plain cell
			continue
		case len(fields) > maxColumns:
			return problem.TooLarge.New("sheet.too_wide", maxColumns)
		}
		line, _ := in.FieldPos(0)
		if err := visit(line-continuations, fields); err != nil {
			return err
		}
		for _, field := range fields {
			continuations += strings.Count(field, "\n")
		}
	}
}
