//go:build linux && slow

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"dicepad/api/internal/dev/apitest"
)

// A costlyFile asks much work for its size.
type costlyFile struct {
	name   string
	status int
	data   string
}

func costlyExports() []costlyFile {
	export := func(fields ...string) string {
		return `{"format":"dicepad","version":2,` + strings.Join(fields, "") + `}`
	}
	merged := func(names string) string {
		return export(`"players":[{"name":"Ann","merged_names":[`, names, `]}]`)
	}
	seats := strings.ReplaceAll(listOf(100, `{"name":"P#-@","entry":"total","total":200}`), "@", "#")
	crowd := `{"id":"g#","rules":"yahtzee","turn_order":"seats","players":[` + seats + `]}`
	return []costlyFile{
		{"one merged name 100,000 times", 200, merged(listOf(100_000, `"A"`))},
		{"99,000 merged names", 200, merged(listOf(99_000, `"A#"`))},
		{"a million merged names", 422, merged(listOf(1_000_000, `"#"`))},
		{"100,000 players", 200, export(`"players":[`, listOf(100_000, `{"name":"P#","former_names":["q#"]}`), `]`)},
		{"a million players", 422, export(`"players":[`, listOf(1_000_000, `{"name":"P#"}`), `]`)},
		{"50,000 players in games", 200, export(`"games":[`, listOf(500, crowd), `]`)},
		{"a million players in games", 422, export(`"games":[`, listOf(10_000, crowd), `]`)},
		{"900,000 empty games", 422, export(`"games":[`, listOf(900_000, `{}`), `]`)},
	}
}

func costlySheets() []costlyFile {
	times := strings.Repeat
	lines := func(count int, pattern string) string {
		return strings.ReplaceAll(listOf(count, strings.ReplaceAll(pattern, ",", "\t")), ",", "\n") + "\n"
	}
	const long, score = `<c t="s"><v>0</v></c>`, `<c><v>200</v></c>`
	const header = `<row><c t="str"><v>Player</v></c><c t="str"><v>Total</v></c></row>`
	return []costlyFile{
		{"one long text in every cell", 413, workbook(times("<row>"+times(long, 16_000)+"</row>", 90), "")},
		{"one long name in every row", 413, workbook(header+times("<row>"+long+score+"</row>", 49_000), "")},
		{"900,000 rows in column XFD", 413, workbook(times(`<row><c r="XFD1"><v>1</v></c></row>`, 900_000), "")},
		{"seven million empty cells", 413, workbook(header+times("<row>"+times("<c/>", 10_000)+"</row>", 700), "")},
		{"a million rows with no number", 413, workbook(header+times("<row>"+score+"</row>", 1_000_000), "")},
		{"99,000 merged cells", 413,
			workbook(header, "<mergeCells>"+listOf(99_000, `<mergeCell ref="A1#:B1#"/>`)+"</mergeCells>")},
		{"a workbook of 48,000 games", 200, workbook(gameRows(48_000), "")},
		{"a million columns", 422, listOf(1_000_000, "P#") + "\n" + listOf(1_000_000, "200")},
		{"16,000 players", 413, listOf(16_000, "P#") + "\n" + times(listOf(16_000, "200")+"\n", 300)},
		{"16,000 columns of boxes", 422,
			"Player," + listOf(16_000, "Ones") + "\n" + times("Ann,"+listOf(16_000, "2")+"\n", 300)},
		{"a fault in every cell", 422,
			"Player," + listOf(20, "Ones") + "\n" + times("Ann,1,"+listOf(19, "no")+"\n", 49_000)},
		{"a header over every row", 413, lines(49_000, "A#,B#,C#,D#\n200,210,220,230")},
		{"a million rows of words", 200, lines(140_000, "a # b,c # d") + times("e\tf\n", 850_000) + "1\t3"},
		{"a million lines on one card", 413,
			"Box\tAnn\n" + times("1s\t1\n2s\t2\n3s\t3\n4s\t4\n5s\t5\n6s\t6\n", 160_000)},
	}
}

func TestSlowACostlyFileIsImportedOrRefusedWhileOthersWrite(t *testing.T) {
	for _, file := range append(costlyExports(), costlySheets()...) {
		t.Run(file.name, func(t *testing.T) {
			s := serve(t, apitest.SQLite(t))
			request, answered := s.Request(http.MethodPost, "imports", file.data), make(chan int)
			go func() {
				defer close(answered)
				if response, err := http.DefaultClient.Do(request); err == nil {
					_ = response.Body.Close()
					answered <- response.StatusCode
				}
			}()
			for {
				s.Patch("household", `{"name":"Us"}`).Want(200)
				select {
				case status := <-answered:
					if status != file.status {
						t.Errorf("got %d, want %d", status, file.status)
					}
					return
				case <-time.After(20 * time.Millisecond):
				}
			}
		})
	}
}

// listOf writes count items between commas. Each has its number wherever the pattern has #.
func listOf(count int, pattern string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = strings.ReplaceAll(pattern, "#", fmt.Sprint(i))
	}
	return strings.Join(items, ",")
}

// gameRows has a header, and five totals in each row, as a spreadsheet writes them.
func gameRows(count int) string {
	var rows strings.Builder
	for row := 1; row <= count; row++ {
		fmt.Fprintf(&rows, `<row r="%d">`, row)
		for _, column := range "ABCDE" {
			if row == 1 {
				fmt.Fprintf(&rows, `<c r="%[1]c1" t="str"><v>Player %[1]c</v></c>`, column)
			} else {
				fmt.Fprintf(&rows, `<c r="%c%d"><v>%d</v></c>`, column, row, 100+row*int(column)%251)
			}
		}
		rows.WriteString("</row>")
	}
	return rows.String()
}

// workbook has one sheet, and one shared text that is as long as a cell can be.
func workbook(rows, after string) string {
	book := excelize.NewFile()
	book.Sheet.Clear() // so that it writes the parts as they are given
	const space = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">`
	book.Pkg.Store("xl/sharedStrings.xml", []byte("<sst"+space+"<si><t>"+strings.Repeat("A", 32_767)+"</t></si></sst>"))
	book.Pkg.Store("xl/worksheets/sheet1.xml",
		[]byte("<worksheet"+space+"<sheetData>"+rows+"</sheetData>"+after+"</worksheet>"))
	return must(book.WriteToBuffer()).String()
}
