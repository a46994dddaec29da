package sheet

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func fill(book *excelize.File, sheet string, rows ...[]any) {
	must(book.NewSheet(sheet))
	for i, cells := range rows {
		must(0, book.SetSheetRow(sheet, must(excelize.CoordinatesToCellName(2, i+3)), &cells))
	}
}

func workbook(prepare func(*excelize.File)) []byte {
	book := excelize.NewFile()
	prepare(book)
	fill(book, "2021", []any{"Date", "Mia", "Noé"}, []any{time.Date(2021, 6, 4, 21, 30, 0, 0, time.UTC), 250.0, "201"})
	return must(book.WriteToBuffer()).Bytes()
}

func TestWorkbooks(t *testing.T) {
	const game = "2021-06-04 Mia 250, Noé 201"
	wantRead(t, "a date cell", string(workbook(func(*excelize.File) {})), game)
	wantRead(t, "from a Mac", string(workbook(func(book *excelize.File) {
		must(0, book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)}))
	})), game)
	wantRead(t, "several sheets", string(workbook(func(book *excelize.File) {
		fill(book, "Summary", []any{"Player", "Total"}, []any{"Mia", 456})
		fill(book, "Old copy", []any{"Date", "Mia"}, []any{"2020-01-01", 1})
		must(0, book.SetSheetVisible("Old copy", false))
		fill(book, "2020", []any{"Game", "Mia"}, []any{1, 206}, []any{2, 2000})
	})), "Mia 206\nrow 5 Mia: A total in Yahtzee is 0 to 1575, not 2000.\n"+game)
}

func TestAWorkbookThatUnpacksToFarMoreIsRefused(t *testing.T) {
	var file bytes.Buffer
	parts := zip.NewWriter(&file)
	huge := zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: 4 << 30}
	must(parts.CreateRaw(&huge))
	must(0, parts.Close())
	if got := summary(file.String(), Options{}); !strings.HasPrefix(got, "too_large") {
		t.Errorf("got %q", got)
	}
}

func TestTheTypesOfAWorkbooksCells(t *testing.T) {
	data := string(workbook(func(book *excelize.File) {
		const sheet = "2020"
		fill(book, sheet,
			[]any{"Date", "Began", "Paid", "Mia", "Noé"},
			[]any{time.Date(2020, 5, 14, 0, 0, 0, 0, time.UTC), 0.8125, true, 206, 263},
			[]any{nil, 0.875, false, 190, 180},
			[]any{"2020-05-15", nil, nil, 200},
		)
		must(0, book.MergeCell(sheet, "B4", "B5"))
		must(0, book.SetCellStyle(sheet, "C4", "C5", must(book.NewStyle(&excelize.Style{NumFmt: 20}))))
		must(0, book.SetRowVisible(sheet, 5, false))
		must(0, book.SetColVisible(sheet, "F", false))
		must(0, book.SetCellFormula(sheet, "F6", "E6+1"))
	}))
	wantUnderstood(t, "a workbook", data, Options{},
		"2020-05-14 Mia 206, Noé 263\n2020-05-14 Mia 190, Noé 180\n"+
			"row 6 Noé: This formula has failed, or has no stored result. "+
			"Open the workbook, mend it and save it again.\n"+
			"2021-06-04 Mia 250, Noé 201",
		`"Began" was not used`, `"Paid" was not used`, `"Noé" is hidden`, "row 5 : This row is hidden")
	_, err := read(data, overrides("2020!E:scores", "'2020'!E:ignored"))
	if !strings.Contains(fmt.Sprint(err), "two roles") {
		t.Errorf("two roles for one column got %v", err)
	}
}

func TestACardOnEachSheet(t *testing.T) {
	data := string(workbook(func(book *excelize.File) {
		for _, day := range []string{"14.5.2021", "15.5.2021"} {
			rows := [][]any{{nil, "Ola"}}
			for i, label := range boxLabels {
				rows = append(rows, []any{label, strings.Split("3,6,9,12,15,18,20,0,25,30,0,50,30", ",")[i]})
			}
			fill(book, day, rows...)
		}
	}))
	wantUnderstood(t, "cards", data, overrides("2021!D:ignored"),
		"2021-05-14 Ola 253\n2021-05-15 Ola 253\n2021-06-04 Mia 250")
}

// zipOf packs names and contents, in that order and uncompressed.
func zipOf(parts ...string) string {
	var file strings.Builder
	archive := zip.NewWriter(&file)
	for part := range slices.Chunk(parts, 2) {
		must(io.WriteString(must(archive.CreateHeader(&zip.FileHeader{Name: part[0]})), part[1]))
	}
	must(0, archive.Close())
	return file.String()
}

// written is a workbook as other programs than excelize write one. Its second sheet has no part, like a macro's.
func written(sheet string) string {
	const relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	const spreadsheet = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
	related := func(kind, target string) string {
		return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
			`<Relationship Id="r1" Type="` + relations + `/` + kind + `" Target="` + target + `"/></Relationships>`
	}
	return zipOf(
		"_rels/.rels", related("officeDocument", "xl/workbook.xml"),
		"xl/_rels/workbook.xml.rels", related("worksheet", "worksheets/sheet1.xml"),
		"xl/workbook.xml", `<workbook `+spreadsheet+` xmlns:r="`+relations+`"><sheets><sheet name="Scores" r:id="r1"/>`+
			`<sheet name="Macro" state="veryHidden" r:id=""/></sheets></workbook>`,
		"xl/worksheets/sheet1.xml", `<worksheet `+spreadsheet+`>`+sheet+`</worksheet>`,
	)
}

func TestWorkbooksOfOtherPrograms(t *testing.T) {
	text := func(text string) string {
		return `<c t="inlineStr"><v>` + text + `</v><is><t>` + text + `</t></is></c>`
	}
	rows := `<sheetData><row>` + text("Date") + text("Mia") + text("Noé") + `</row>` +
		`<row>` + text("2021-05-14") + `<c><v>206</v></c><c><v>263</v></c></row>` +
		`<row>` + text("1999-01-01") + `<c><v>190</v></c>%s</row></sheetData>` +
		`<mergeCells><mergeCell ref="A2:A3"/></mergeCells>`
	for last, want := range map[string]string{
		`<c t="str"><f>IF(B3>0,"",1)</f><v></v></c>`: "2021-05-14 Mia 190",
		`<c t="str"><f>Z9</f><v></v></c>`:            "2021-05-14 Mia 190",
		`<c><f>B3+1</f><v>191</v></c>`:               "2021-05-14 Mia 190, Noé 191",
		`<c><f>B3+1</f><v/></c>`:                     "row 3 Noé: This formula has failed",
		`<c t="e"><v>#DIV/0!</v></c>`:                "row 3 Noé: This formula has failed",
	} {
		if got := summary(written(fmt.Sprintf(rows, last)), Options{}); !strings.HasPrefix(got, oneGame+"\n"+want) {
			t.Errorf("%s: got %s", last, got)
		}
	}
	if got := summary(written(rows[:200]), Options{}); !strings.Contains(got, "damaged") {
		t.Errorf("a sheet that breaks off got %s", got)
	}
}

func TestASmallWorkbookThatWouldTakeGigabytesIsRefused(t *testing.T) {
	far := strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 20_000)
	got := summary(written("<sheetData>"+far+"</sheetData>"), Options{})
	if !strings.Contains(got, "too much time or memory") {
		t.Errorf("got %.200s", got)
	}
}
