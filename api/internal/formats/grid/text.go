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
	"golang.org/x/text/transform"

	"dicepad/models/domain"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

const (
	// maxRowBytes keeps a file that is one endless row from taking a great deal of memory.
	maxRowBytes = 256 << 10
	// sampleBytes is how much of a file its separator is guessed from.
	sampleBytes = 64 << 10
)

// ParseEncoding finds an encoding by one of its WHATWG labels, such as windows-1250.
func ParseEncoding(label string) (encoding.Encoding, error) {
	found, err := htmlindex.Get(label)
	if err != nil || found == encoding.Replacement {
		return nil, problem.Invalid.New("text.encoding", label)
	}
	return found, nil
}

var (
	separatorLine = regexp.MustCompile(`^"?(?i:sep)=([,;\t|])"?[,;\t]*\n`)
	// plainLines also drops the marks of files that were joined, and the end-of-file mark of DOS.
	plainLines = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "")
)

func (b *builder) readText(data []byte, named encoding.Encoding) (*Sheet, error) {
	text, guessed, err := decode(data, named)
	if err != nil {
		return nil, err
	}
	var separator rune
	if line := separatorLine.FindStringSubmatch(text); line != nil {
		// Excel hides this line, so it has no row number.
		separator, text = rune(line[1][0]), text[len(line[0]):]
	} else {
		separator = guessSeparator(text[:min(len(text), sampleBytes)])
	}
	if separator == '\t' && strings.Contains(text, `"`) {
		text = quoteLoneQuotes(text)
	}
	// Lenient reading accepts a quote inside a plain cell, as in 5" dice. It would
	// also let an unclosed quote swallow the rows after it, so those are looked for first.
	if err := eachRecord(text, separator, false, func(int, []string) error { return b.ctx.Err() }); err != nil {
		return nil, err
	}
	sheet := &Sheet{GuessedEncoding: guessed}
	var cells []rawCell
	return sheet, eachRecord(text, separator, true, func(number int, fields []string) error {
		cells = cells[:0]
		for column, field := range fields {
			if strings.TrimSpace(field) != "" {
				cells = append(cells, rawCell{Column: column, Text: field})
			}
		}
		return b.addRow(sheet, &rawRow{Number: number, Cells: cells})
	})
}

// decode trusts a byte order mark most, and then the encoding that was named. Otherwise it is UTF-8 or Windows-1252.
func decode(data []byte, named encoding.Encoding) (text string, guessed bool, err error) {
	from := named
	switch {
	case named == nil && !utf8.Valid(data):
		from = charmap.Windows1252
	case named == nil, named == unicode.UTF8:
		from = encoding.Nop // so that a stray byte is refused, and not replaced
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(from.NewDecoder()), data)
	switch {
	case err != nil || bytes.IndexByte(decoded, 0) >= 0:
		return "", false, refuse(locale.Say("text.not_text"))
	case !utf8.Valid(decoded):
		return "", false, refuse(locale.Say("text.mixed_encodings"))
	case len(bytes.TrimSpace(decoded)) == 0:
		return "", false, refuse(locale.Say("text.empty"))
	}
	guessed = named == nil && from != encoding.Nop && utf8.RuneCount(decoded) == len(data) // and so had no mark
	return plainLines.Replace(string(decoded)), guessed, nil
}

var betweenTabs = regexp.MustCompile(`[^\t\n]*"[^\t\n]*`)

// quoteLoneQuotes keeps a ditto mark from opening a cell that would swallow the rows down to the next one.
func quoteLoneQuotes(text string) string {
	return betweenTabs.ReplaceAllStringFunc(text, func(cell string) string {
		if strings.TrimSpace(cell) == `"` {
			return `""""`
		}
		return cell
	})
}

// guessSeparator takes the one that leaves the most cells as numbers, dates or plain words.
// Counting separators would be misled by commas in names, dates and decimals.
func guessSeparator(sample string) rune {
	const separators = ",;\t|"
	if !strings.ContainsAny(sample, separators[1:]) {
		return ','
	}
	best, bestScore := ',', 0
	for _, separator := range separators {
		score := 0
		// What came before a fault is enough.
		_ = eachRecord(sample, separator, true, func(_ int, fields []string) error {
			for _, field := range fields {
				cell := rawCell{Text: strings.TrimSpace(field)}
				isUnsplit := strings.ContainsAny(field, separators) && calendar{}.valueOf(cell).Kind == Text
				if cell.Text != "" && !isUnsplit {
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

func eachRecord(text string, separator rune, lenient bool, visit func(row int, fields []string) error) error {
	budget := &io.LimitedReader{R: strings.NewReader(text)}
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
