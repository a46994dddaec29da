package grid

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"grid.too_large": "A spreadsheet may hold at most %d rows, %d cells and %d different values. Split it.",

	"sheet.too_wide": "A sheet may have at most %d columns.",

	"text.empty":           "The file is empty.",
	"text.encoding":        "%.40q is not an encoding. Use a label such as utf-8 or windows-1250.",
	"text.long_row":        "A row is longer than %d KiB. With curl, send the file with --data-binary.",
	"text.mixed_encodings": "The file mixes UTF-8 with another encoding. Save it again as UTF-8.",
	"text.not_text":        "This is not a CSV, TSV or .xlsx file, nor a dicepad export.",
	"text.open_quote":      "A quotation mark in row %d is not closed at the end of its cell.",

	"workbook.damaged":   "This is not an .xlsx workbook, or it is damaged. Save it again as .xlsx or CSV.",
	"workbook.too_large": "A workbook may unpack to at most %d MiB. Save it as CSV.",
	"workbook.old": "This is an old .xls workbook, or one with a password. " +
		"Save it as .xlsx or CSV, with no password.",
}.Say
