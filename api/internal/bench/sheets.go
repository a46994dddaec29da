package main

import (
	"archive/zip"
	"fmt"
	"io"
	"strings"
)

// benchCostlySheets sends spreadsheets that ask much work for their size, each to a new server.
func benchCostlySheets(l lab) error {
	times := strings.Repeat
	lines := func(count int, pattern string) string {
		return strings.ReplaceAll(listOf(count, strings.ReplaceAll(pattern, ",", "\t")), ",", "\n") + "\n"
	}
	const long, score = `<c t="s"><v>0</v></c>`, `<c><v>200</v></c>`
	const header = `<row><c t="str"><v>Player</v></c><c t="str"><v>Total</v></c></row>`
	for i, file := range []struct{ name, data string }{
		{"one long text in every cell", workbook(times("<row>"+times(long, 16_000)+"</row>", 300))},
		{"one long name in every row", workbook(header + times("<row>"+long+score+"</row>", 49_000))},
		{"a million rows in column XFD", workbook(times(`<row><c r="XFD1"><v>1</v></c></row>`, 1_000_000))},
		{"a million columns", listOf(1_000_000, "P#") + "\n" + listOf(1_000_000, "200")},
		{"16,000 players", listOf(16_000, "P#") + "\n" + times(listOf(16_000, "200")+"\n", 300)},
		{"16,000 columns of boxes",
			"Player," + listOf(16_000, "Ones") + "\n" + times("Ann,"+listOf(16_000, "2")+"\n", 300)},
		{"a fault in every cell",
			"Player," + listOf(20, "Ones") + "\n" + times("Ann,1,"+listOf(19, "no")+"\n", 49_000)},
		{"a header over every row", lines(49_000, "A#,B#,C#,D#\n200,210,220,230")},
		{"a million rows of words", lines(140_000, "a # b,c # d") + times("e\tf\n", 850_000) + "1\t3"},
		{"a million lines on one card", "Box\tAnn\n" + times("1s\t1\n2s\t2\n3s\t3\n4s\t4\n5s\t5\n6s\t6\n", 160_000)},
	} {
		s, err := l.serve(fmt.Sprint("sheet-", i))
		if err != nil {
			return err
		}
		err = s.measureImport(file.name, file.data)
		s.stop()
		if err != nil {
			return err
		}
	}
	return nil
}

// workbook has one sheet, and one shared text that is as long as a cell can be.
func workbook(rows string) string {
	var file strings.Builder
	parts := zip.NewWriter(&file)
	for name, content := range map[string]string{
		"xl/workbook.xml": `<workbook xmlns:r="r"><sheets><sheet name="Scores" r:id="1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="1" Target="sheet.xml"/>` +
			`<Relationship Id="2" Type="/sharedStrings" Target="sharedStrings.xml"/></Relationships>`,
		"xl/sharedStrings.xml": "<sst><si><t>" + strings.Repeat("A", 32_767) + "</t></si></sst>",
		"xl/sheet.xml":         "<worksheet><sheetData>" + rows + "</sheetData></worksheet>",
	} {
		part, _ := parts.Create(name) // writing to memory cannot fail
		_, _ = io.WriteString(part, content)
	}
	_ = parts.Close()
	return file.String()
}
