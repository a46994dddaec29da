package sheet

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"sheet.box_missing":       "%s has nothing in %s, and no total. Write 0 or a dash in a scratched box.",
	"sheet.box_twice":         "%s has this box twice in one game, also in row %d.",
	"sheet.column_unused":     "The column %q was not used.",
	"sheet.date_carried_on":   "A row with no date was taken to be part of the game above it.",
	"sheet.date_order":        "%.20q is neither dmy nor mdy",
	"sheet.few_boxes":         "%s has only a few boxes in this game. Is the name or the game mistyped?",
	"sheet.name_dropped":      "%s The game is imported without it.",
	"sheet.no_header":         "A column with no header was not used.",
	"sheet.no_player":         "This row names no player, so it was taken for sums or averages and not used.",
	"sheet.not_a_box":         "%.40q is not a box, a bonus or a total.",
	"sheet.not_a_date":        "%.40q is not a date. Write it as 2019-03-02.",
	"sheet.not_a_number":      "%.40q is not a whole number.",
	"sheet.not_in_date_order": "%.40q is not a date when date_order is %s.",
	"sheet.only_total":        "%s has nothing in %s, so only the total of %d was imported.",
	"sheet.player_twice":      "%s is in this game twice.",
	"sheet.row_of_sums":       "This row sums the others up, so it is not a game.",
	"sheet.rules_ambiguous":   "Several rule sets are called %.70q. Write the id of the one that is meant.",
	"sheet.rules_from_boxes":  "Games with the boxes of %s were imported under those rules.",
	"sheet.second_table":      "Another table starts in this row. It was not used.",
	"sheet.too_large":         "A spreadsheet may hold at most %d games and %d cells. Split it.",
	"sheet.too_wide":          "A sheet may have at most %d columns.",
	"sheet.unused":            "The sheet %q was not used.",
	"sheet.year_last":         "Dates such as %q were read with the year last, here as %s.",
	"sheet.zero_total":        "%s has a total of 0. For someone who did not play, leave the cell blank.",
	"sheet.blank_date": "This game and any others with a blank date are imported without one. " +
		"If a blank means the day above, fill it in.",
	"sheet.date_ambiguous": "The date %q could be %s or %s, and nothing in the file settles it. " +
		"Set date_order to dmy or mdy.",
	"sheet.dates_disagree": "The date %q has its month first, but %q in row %d has its day first. " +
		"Set date_order to dmy or mdy.",
	"sheet.day_split": "The rows of this day are not together, so they became separate games. " +
		"Sort the file by date, or add a Game column.",
	"sheet.house_rules_missing": "This household has no rule set %.70q. " +
		"Make it first, or import a JSON export, which brings its own.",
	"sheet.no_scores": "No scores were found. Under a row of headers, " +
		"the file needs a row for each player in each game (Player, and Total or the boxes), " +
		"a row for each game (a column of totals for each player), or a row for each box (Player, Box and Score).",

	"sum.lower_total": "%s's lower total is written as %d, but the boxes give %d. The boxes count.",
	"sum.total":       "%s's total is written as %d, but the boxes give %d. The boxes count.",
	"sum.upper_bonus": "%s's upper bonus is written as %d, but the boxes give %d. The boxes count.",
	"sum.upper_total": "%s's upper total is written as %d, but the boxes give %d. The boxes count.",

	"text.empty":           "The file is empty.",
	"text.long_row":        "A row is longer than %d KiB. With curl, send the file with --data-binary.",
	"text.mixed_encodings": "The file mixes UTF-8 with another encoding. Save it again as UTF-8.",
	"text.not_text":        "This is not a CSV, TSV or .xlsx file, nor a dicepad export.",
	"text.open_quote":      "A quotation mark in row %d is not closed at the end of its cell.",

	"workbook.damaged": "This is not an .xlsx workbook, or it is damaged. Save it again as .xlsx or CSV.",
	"workbook.old": "This is an old .xls workbook, or one with a password. " +
		"Save it as .xlsx or CSV, with no password.",
	"workbook.too_large": "A workbook may unpack to at most %d MiB, of which %d MiB outside its sheets. " +
		"Save it as CSV.",
}.Say
