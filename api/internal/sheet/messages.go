package sheet

import "dicepad/scoring"

var say = scoring.Phrasebook{
	"sheet.box_missing":       "%s has nothing in %s, and no total. Write 0 or a dash in a scratched box.",
	"sheet.box_twice":         "%s has this box twice in one game, also in row %d.",
	"sheet.cell_unused":       "%.40q was not used.",
	"sheet.column_of_notes":   "The column %q is not a player. It was read as the games' notes.",
	"sheet.column_unused":     "The column %q was not used.",
	"sheet.date_carried_on":   "A row with no date was taken to be part of the game above it.",
	"sheet.date_order":        "%.20q is neither dmy nor mdy",
	"sheet.few_boxes":         "%s has only a few boxes in this game. Is the name or the game mistyped?",
	"sheet.future_day":        "%s is still to come. Is the year mistyped?",
	"sheet.game_unnumbered":   "This row has no number, unlike the others. It was taken for a game all the same.",
	"sheet.hidden_column":     "The column %q is hidden, and was read all the same.",
	"sheet.hidden_row":        "This row is hidden, and was read all the same.",
	"sheet.marked":            "%.40q was read as %d.",
	"sheet.name_dropped":      "%s The game is imported without it.",
	"sheet.no_score":          "%s has no score here, and was left out of the game.",
	"sheet.not_a_box":         "%.40q is not a box, a bonus or a total.",
	"sheet.not_a_date":        "%.40q is not a date. Write it as 2019-03-02.",
	"sheet.not_a_number":      "%.40q is not a whole number.",
	"sheet.not_in_date_order": "%.40q is not a date when date_order is %s.",
	"sheet.only_total":        "%s has nothing in %s, so only the total of %d was imported.",
	"sheet.other_game":        "The rows of %.70q were left out, since no rule set has that name.",
	"sheet.override_count":    "The parameter column may be given at most %d times.",
	"sheet.override_nowhere":  "The parameter column names %.60q, but the file has nothing there.",
	"sheet.override_twice":    "The parameter column gives %.60q two roles.",
	"sheet.player_twice":      "%s is in this game twice.",
	"sheet.row_of_sums":       "This row sums the others up, so it is not a game.",
	"sheet.row_unused":        "The row that begins with %.40q was not used.",
	"sheet.rows_unused":       "Rows %d to %d, which begin with %.40q, were not used.",
	"sheet.rules_ambiguous":   "Several rule sets are called %.70q. Write the id of the one that is meant.",
	"sheet.rules_from_boxes":  "Games with the boxes of %s were imported under those rules.",
	"sheet.too_large":         "A spreadsheet may hold at most %d games and %d results. Split it.",
	"sheet.unused":            "The sheet %q was not used.",
	"sheet.winner_lower":      "The winner's total is not the highest. The totals count.",
	"sheet.year_last":         "Dates such as %q were read with the year last, here as %s.",
	"sheet.zero_total":        "%s has a total of 0. For someone who did not play, leave the cell blank.",
	"sheet.blank_date": "This game and any others with a blank date are imported without one. " +
		"If a blank means the day above, fill it in.",
	"sheet.card_unnamed": "This card does not say whose it is. Write the name in its corner, or after Name: " +
		"above it.",
	"sheet.date_ambiguous": "The date %q could be %s or %s, and nothing in the file settles it. " +
		"Set date_order to dmy or mdy.",
	"sheet.dates_disagree": "The date %q has its month first, but %q in row %d has its day first. " +
		"Set date_order to dmy or mdy.",
	"sheet.day_split": "The rows of this day are not together, so they became separate games. " +
		"Sort the file by date, or add a Game column.",
	"sheet.encoding_guessed": "The file does not say how its letters are encoded, so a name was read as %q. " +
		"If that is wrong, set encoding, as in encoding=windows-1250.",
	"sheet.formula": "This formula has failed, or has no stored result. " +
		"Open the workbook, mend it and save it again.",
	"sheet.house_rules_missing": "This household has no rule set %.70q. " +
		"Make it first, or import a JSON export, which brings its own.",
	"sheet.no_header_row": "The row of names is missing. " +
		"Add a row above this one that says whose scores, or what, each column holds.",
	"sheet.no_names": "There are scores but no names. " +
		"Head the column of names Player, or give it its role as in column=B:player.",
	"sheet.no_scores": "No scores were found. Under a row of headers, the file needs a row for each game, " +
		"for each player or for each box, a column for each game, or a copy of the paper card.",
	"sheet.override": "%.60q is not a column and a role, such as C:scores or Sheet 2!D:ignored. " +
		"The roles are %s, and box: with a box's id.",
	"sheet.sums_without_boxes": "Without the boxes, a bonus or a subtotal cannot be kept. " +
		"Only the total was imported, here and in any other such game.",
	"sheet.sums_wrong": "This row is labelled %.40q, but its numbers do not follow from the rows above. " +
		"It was not used.",
	"sheet.too_spread_out": "The tables of a spreadsheet may cover at most %d cells, blank ones included. " +
		"Split it.",

	"sum.lower_total": "%s's lower total is written as %d, but the boxes give %d. The boxes count.",
	"sum.total":       "%s's total is written as %d, but the boxes give %d. The boxes count.",
	"sum.upper_bonus": "%s's upper bonus is written as %d, but the boxes give %d. The boxes count.",
	"sum.upper_total": "%s's upper total is written as %d, but the boxes give %d. The boxes count.",
}.Say
