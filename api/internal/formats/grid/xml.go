package grid

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// maxTokenBytes is far more than the longest cell takes: 32,767 characters, each of which may be escaped.
const maxTokenBytes = 1 << 20

// element is the tag that a walk through a part has come to.
type element struct {
	name       string
	closing    bool
	attributes []xml.Attr
	// text gathers what stands in <t> and <v>, until it is taken.
	text []byte
}

func (e *element) attribute(name string) string {
	for _, attribute := range e.attributes {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

func (e *element) number(name string) int {
	number, _ := strconv.Atoi(e.attribute(name)) // one that is missing counts as 0
	return number
}

func (e *element) isHidden() bool {
	return e.attribute("hidden") == "1" || e.attribute("hidden") == "true"
}

// escapedInCell is how a workbook writes a character that XML cannot hold.
var escapedInCell = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func (e *element) takeText() string {
	text := string(e.text)
	e.text = e.text[:0]
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedInCell.ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16) // the pattern has checked it
		return string(rune(code))
	})
}

// walk visits each tag of a part, as it opens and as it closes.
func (w *workbook) walk(name string, visit func(*element) error) error {
	content, err := w.open(name)
	if err != nil {
		return err
	}
	defer content.Close()
	budget := &io.LimitedReader{R: content}
	in := xml.NewDecoder(budget)
	var e element
	inText, inPhonetics := false, false
	for w.ctx.Err() == nil {
		budget.N = maxTokenBytes
		token, err := in.RawToken()
		if errors.Is(err, io.EOF) && budget.N > 0 {
			return nil
		} else if err != nil || len(e.text) > maxTokenBytes {
			return notAWorkbook()
		}
		switch token := token.(type) {
		case xml.StartElement:
			e.name, e.closing, e.attributes = token.Name.Local, false, token.Attr
		case xml.EndElement:
			e.name, e.closing = token.Name.Local, true
		case xml.CharData:
			if inText && !inPhonetics {
				e.text = append(e.text, token...)
			}
			continue
		default:
			continue
		}
		inText = !e.closing && (e.name == "t" || e.name == "v")
		if e.name == "rPh" { // a guide to pronouncing the text, and no part of it
			inPhonetics = !e.closing
		}
		if err := visit(&e); err != nil {
			return err
		}
	}
	return w.ctx.Err()
}
