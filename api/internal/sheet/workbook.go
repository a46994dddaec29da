package sheet

import (
	"archive/zip"
	"bytes"
	"iter"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	maxUnpackedBytes = 128 << 20
	// maxLoadedBytes bounds the parts that excelize holds in memory. It keeps large sheets on disk.
	maxLoadedBytes   = 32 << 20
	maxSheetInMemory = 1 << 20
)

func openWorkbook(data []byte) (tables []table, closeTables func(), err error) {
	if err := checkUnpackedSize(data); err != nil {
		return nil, nil, err
	}
	// Raw values, because a cell's format may round a number or write a date either way round.
	book, err := excelize.OpenReader(bytes.NewReader(data),
		excelize.Options{RawCellValue: true, UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxSheetInMemory})
	if err != nil {
		return nil, nil, notAWorkbook()
	}
	closeTables = func() { _ = book.Close() } // it only removes temporary files
	properties, err := book.GetWorkbookProps()
	if err != nil || len(book.GetSheetList()) == 0 {
		closeTables()
		return nil, nil, notAWorkbook()
	}
	from1904 := properties.Date1904 != nil && *properties.Date1904
	for _, name := range book.GetSheetList() {
		visible, _ := book.GetSheetVisible(name) // a name that it refuses is reported as not used
		tables = append(tables, table{name: name, hidden: !visible, from1904: from1904, rows: sheetRows(book, name)})
	}
	return tables, closeTables, nil
}

func notAWorkbook() error {
	return refuseFile(say("workbook.damaged"))
}

// checkUnpackedSize can trust the sizes in the zip's index: archive/zip reads no further.
func checkUnpackedSize(data []byte) error {
	parts, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return notAWorkbook()
	}
	var all, loaded uint64
	for _, part := range parts.File {
		size := min(part.UncompressedSize64, maxUnpackedBytes+1)
		if all += size; !strings.HasPrefix(part.Name, "xl/worksheets/sheet") {
			loaded += size
		}
	}
	if all > maxUnpackedBytes || loaded > maxLoadedBytes {
		return tooLarge(say("workbook.too_large",
			maxUnpackedBytes>>20, maxLoadedBytes>>20))
	}
	return nil
}

func sheetRows(book *excelize.File, name string) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		rows, err := book.Rows(name)
		if err != nil {
			yield(row{}, notAWorkbook())
			return
		}
		defer rows.Close()
		for number := 1; rows.Next(); number++ {
			cells, err := rows.Columns()
			if err != nil {
				yield(row{}, notAWorkbook())
				return
			}
			if r := newRow(number, cells); len(r.cells) > 0 && !yield(r, nil) {
				return
			}
		}
		if rows.Error() != nil {
			yield(row{}, notAWorkbook())
		}
	}
}
