package grid

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"strings"

	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// A workbook is read straight from its XML. The libraries hand out whole rows of text, which for a few
// kilobytes of workbook can be gigabytes, and do not say as they go which cells are times or formulas.

const (
	maxUnpackedBytes = 128 << 20
	// maxIndexBytes bounds each part that is read whole: the list of sheets, and the styles.
	maxIndexBytes = 8 << 20
)

// workbook is an .xlsx file that is being read.
type workbook struct {
	*builder
	parts map[string]*zip.File // by their paths in small letters, until they are read
	// shared has the text that cells refer to by number, and sharedCells each one's cell, once it has been used.
	shared      []string
	sharedCells map[int]Cell
	styles      []Kind // of a number in each style
}

func notAWorkbook() error { return refuse(locale.Say("workbook.damaged")) }

func (b *builder) readWorkbook(file *io.SectionReader) ([]*Sheet, error) {
	w := &workbook{builder: b, parts: map[string]*zip.File{}, sharedCells: map[int]Cell{}}
	if err := w.unzip(file); err != nil {
		return nil, err
	}
	var index struct {
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			Link  string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	links, err := w.readLinks()
	if err == nil {
		err = w.decode("xl/workbook.xml", &index)
	}
	if err != nil {
		return nil, err
	}
	b.values.calendar.from1904 = index.Properties.From1904
	if err := cmp.Or(w.readStyles(links["styles"]), w.readShared(links["sharedStrings"])); err != nil {
		return nil, err
	}

	var sheets []*Sheet
	for _, listed := range index.Sheets {
		hidden := listed.State != "" && listed.State != "visible"
		sheet := &Sheet{Name: fmt.Sprintf("%.100s", listed.Name), Hidden: hidden}
		sheets = append(sheets, sheet)
		if err := w.readSheet(links[listed.Link], sheet); err != nil {
			return nil, err
		}
	}
	if len(sheets) == 0 {
		return nil, notAWorkbook()
	}
	return sheets, nil
}

// unzip can trust the sizes in the zip's index: archive/zip reads no further.
func (w *workbook) unzip(file *io.SectionReader) error {
	archive, err := zip.NewReader(file, file.Size())
	if err != nil {
		return notAWorkbook()
	}
	var unpacked uint64
	for _, part := range archive.File {
		unpacked += min(part.UncompressedSize64, maxUnpackedBytes+1)
		w.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	if unpacked > maxUnpackedBytes {
		return problem.TooLarge.New("workbook.too_large", maxUnpackedBytes>>20)
	}
	return nil
}

// readLinks finds the workbook's parts, by their ids and by the last word of their types.
func (w *workbook) readLinks() (map[string]string, error) {
	var list struct {
		Links []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	err := w.decode("xl/_rels/workbook.xml.rels", &list)
	links := map[string]string{}
	for _, link := range list.Links {
		target, absolute := strings.CutPrefix(link.Target, "/")
		if !absolute {
			target = path.Join("xl", target)
		}
		links[link.ID], links[path.Base(link.Type)] = target, target
	}
	return links, err
}

// open hands a part out only once, so that a thousand sheets cannot all be the same large one.
func (w *workbook) open(name string) (io.ReadCloser, error) {
	part := w.parts[strings.ToLower(name)]
	delete(w.parts, strings.ToLower(name))
	if part == nil {
		return nil, notAWorkbook()
	}
	content, err := part.Open()
	if err != nil {
		return nil, notAWorkbook()
	}
	return content, nil
}

func (w *workbook) decode(name string, into any) error {
	content, err := w.open(name)
	if err != nil {
		return err
	}
	defer content.Close()
	if xml.NewDecoder(io.LimitReader(content, maxIndexBytes)).Decode(into) != nil {
		return notAWorkbook()
	}
	return nil
}

func (w *workbook) readStyles(name string) error {
	if name == "" {
		return nil
	}
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var sheet struct {
		Formats []format `xml:"numFmts>numFmt"`
		Styles  []format `xml:"cellXfs>xf"`
	}
	err := w.decode(name, &sheet)
	kinds := maps.Clone(builtInFormats)
	for _, own := range sheet.Formats {
		kinds[own.ID] = kindOfFormat(own.Code)
	}
	for _, style := range sheet.Styles {
		w.styles = append(w.styles, cmp.Or(kinds[style.ID], Number))
	}
	return err
}

// builtInFormats are the number formats of ECMA-376 that show a day or a time.
var builtInFormats = map[int]Kind{
	14: Day, 15: Day, 16: Day, 17: Day, 22: Day,
	18: Other, 19: Other, 20: Other, 21: Other, 45: Other, 46: Other, 47: Other,
}

// literalInFormat finds quoted or escaped text, and a colour or locale in brackets.
var literalInFormat = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]{3,}\]`)

func kindOfFormat(code string) Kind {
	switch code = strings.ToLower(literalInFormat.ReplaceAllString(code, "")); {
	case strings.ContainsAny(code, "yd"):
		return Day
	case strings.ContainsAny(code, "hs"):
		return Other
	default:
		return Number
	}
}

func (w *workbook) readShared(name string) error {
	if name == "" {
		return nil
	}
	return w.walk(name, func(e *element) error {
		if e.name != "si" || !e.closing {
			return nil
		}
		if len(w.shared) == maxValues {
			return problem.TooLarge.New("grid.too_large", maxRows, maxCells, maxValues)
		}
		w.shared = append(w.shared, e.takeText())
		return nil
	})
}
