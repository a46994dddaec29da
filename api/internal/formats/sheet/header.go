package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"dicepad/api/internal/formats/grid"
	"dicepad/api/internal/language"
	"dicepad/models/domain"
	"dicepad/scoring"
)

// heading is what a header means, or the label of a row on a card.
type heading struct {
	role   role
	forced bool // the role was given, and is not to be guessed
	text   string
	words  words
	// box is for boxRole. It is rare if neither Yahtzee nor Yatzy has it, and so is more likely a name.
	box  scoring.Box
	rare bool
	// strength decides between two columns with one role, such as Sum and Grand Total.
	strength int
	// name is the player whom it may name: all of it, or the rest of a header such as "Ann's score".
	name string
	// explains is the box that a long label begins with, as the printed card's do.
	explains scoring.Box
}

// The strengths of the headers of totals, and that of any role that was given.
const (
	vague = iota - 1
	saysSum
	saysPoints
	saysScore
	saysTotal
	saysGrand
	given = 100
)

func (h *heading) holdsPoints() bool { return h.role >= scoresRole }

// isHeaderWord reports what is hardly ever anything but a header.
func (h *heading) isHeaderWord() bool {
	return slices.Contains([]role{dateRole, gameRole, gameColumnRole, playerRole, pointsRole, totalRole}, h.role) &&
		(h.role == gameColumnRole || !h.words.has(unknownWord))
}

const (
	longestHeader = 200
	// maxHeadings bounds the time that goes to a file that is all words.
	maxHeadings = 30_000
)

var noHeading heading

// headingOf returns a heading that is shared, and so must not be changed.
func (r *reader) headingOf(v *grid.Value) *heading {
	// One digit may be an upper box, and Na a name.
	if v.Kind != grid.Text && v.Kind != grid.Absent && (v.Kind != grid.Number || len(v.Text) > 1) {
		return &noHeading
	}
	if r.headings[v] == nil && len(r.headings) < maxHeadings {
		r.headings[v] = new(readHeader(v.Text))
		r.headings[v].text = v.Text
	}
	return cmp.Or(r.headings[v], &noHeading)
}

// namesBox leaves out a bare number, which names a box only beside others that are words.
func (r *reader) namesBox(v *grid.Value) bool {
	return v.Kind == grid.Text && (r.headingOf(v).role == boxRole || r.headingOf(v).explains != "")
}

var (
	numberedGame = regexp.MustCompile(`^(\pL+)\W*\d+$`)
	sectionWord  = regexp.MustCompile(`(?i)^(?:upper|lower)[\s_.:-]*`)
	brackets     = regexp.MustCompile(`\(.*?\)|\[.*?\]`)
	scoreWords   = regexp.MustCompile(`(?i)^(?:score|points|total)[\s_:-]+|` +
		`(?:['’]s)?[\s_-]+\(?(?:score|points|pts|total|box)\)?$`)
)

// readHeader goes by a header's words, whatever their case, order and spacing.
func readHeader(written string) heading {
	text := norm.NFKC.String(shorten(written))
	if len(text) > longestHeader {
		return heading{role: ignoredRole}
	}
	if id, marked := strings.CutPrefix(strings.ToLower(text), boxPrefix); marked {
		return heading{role: boxRole, box: scoring.Box(id), rare: true}
	}
	bare := strings.TrimSpace(brackets.ReplaceAllString(text, " "))
	stripped := scoreWords.ReplaceAllString(bare, "")
	if !hasLetters(stripped) { // "Score 1" is neither the box Ones nor the score of 1
		stripped = bare
	}
	w := wordsOf(text)
	if w.has(unknownWord, "aside", "figure") && bare != text { // what is in brackets is then only a remark
		w = wordsOf(bare)
	}
	if box, rare := boxNamed(stripped); box != "" && !strings.Contains(text, "#") {
		h := heading{role: boxRole, box: box, rare: rare, words: w}
		if !w.has("yahtzee") {
			h.name = stripped
		}
		return h
	}
	if parts := numberedGame.FindStringSubmatch(bare); parts != nil && wordsOf(parts[1]).only("game", "round") {
		return heading{role: gameColumnRole, words: w}
	}
	h := headingOfWords(w)
	if h.words = w; h.role == totalRole && w.has(unknownWord) {
		h.strength = vague
	}
	if h.role == totalRole && stripped != bare && isName(stripped) {
		h.name = stripped
	} else if bare == text && isName(text) {
		h.name = written
	}
	if fields := strings.Fields(bare); len(fields) > 3 && !w.has("bonus") && hasLetters(bare) {
		for _, count := range []int{4, 2, 1} {
			box, _ := boxNamed(strings.Join(fields[:count], " "))
			h.explains = cmp.Or(h.explains, box)
		}
	}
	return h
}

// isName is true of Ann, Jo Best and Max, and not of Best, Average or "Ann upper".
func isName(text string) bool {
	w := wordsOf(text)
	isNobody := w.has("score", "points", "total", "sum", "subtotal", "bonus", "upper", "lower", "yahtzee") ||
		w.has("figure", "number", "date", "stamp")
	return alsoNames[fold(text)] != "" || !isNobody && (w.has(unknownWord) || len(w) == 0)
}

func hasLetters(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// boxNamed returns "" if text names no box of a built-in rule set.
func boxNamed(text string) (box scoring.Box, rare bool) {
	text = sectionWord.ReplaceAllString(text, "")
	backwards := headerWord.FindAllString(text, -1)
	slices.Reverse(backwards)
	translated := boxWords[fold(text)]
	if translated == "five_of_a_kind" {
		return scoring.Box(translated), false
	}
	names := slices.Compact([]string{cmp.Or(translated, text), text, strings.Join(backwards, " ")})
	// A game's own word comes before any translation: Yatzy is also Swedish for Yahtzee.
	for _, read := range []domain.BoxReader{(*scoring.Rules).ParseBox, language.ParseBox} {
		for _, rules := range builtIn {
			for _, name := range names {
				if box, err := read(rules, name); err == nil {
					return box, !slices.Contains(common, rules)
				}
			}
		}
	}
	return "", false
}

// headingOfWords tries the columns that say whose game it was, and which, before those of points.
func headingOfWords(w words) heading {
	switch {
	case w.has("stamp"):
		return heading{role: dateRole, strength: -1}
	case w.has("date") && !w.has("total", "score", "points"):
		return heading{role: dateRole, strength: 1}
	case w.only("tournament"):
		return heading{role: tagRole}
	case w.has("note") && w.only("note", "game"):
		return heading{role: noteRole}
	case w.has("aside", "figure", "note", "winner", "loser", "date"):
		return heading{role: ignoredRole}
	case w.has("day") && w.only("day", "game"):
		return heading{role: dateRole}
	case w.has("player", "players") && w.only("player", "players", "name") && !w.only("players"):
		return heading{role: playerRole, strength: 1 + len(w)}
	case w.only("name"):
		return heading{role: playerRole, strength: 1}
	case w.has("player") && w.only("player", "number"), w.only("players"):
		return heading{role: playerRole}
	case w.has("name", "title") && w.only("game", "name", "title"):
		return heading{role: gameNameRole}
	case w.has("game") && w.only("game", "number"):
		return heading{role: gameRole, strength: len(w)}
	case w.has("round") && w.only("round", "number"):
		return heading{role: gameRole}
	case w.only("number"): // it may number the games, or only the rows
		return heading{role: gameRole, strength: -1}
	case w.has("rules") && w.has("name") && w.only("rules", "name"):
		return heading{role: rulesNameRole}
	case w.has("rules") && w.only("rules", "game"):
		return heading{role: rulesRole}
	case w.has("category") && w.only("category", "score", "points", "name"):
		return heading{role: boxNameRole}
	case w.has("bonus", "yahtzee") && w.has("number"):
		return heading{role: ignoredRole}
	case w.has("upper", "subtotal") && (w.has("total", "sum", "subtotal") || !w.has("bonus")),
		w.has("lower") && !w.has("bonus"):
		return heading{role: subtotalRole}
	case w.has("bonus") && w.has("yahtzee", "lower"), w.has("extra") && w.has("yahtzee", "bonus"):
		return heading{role: yahtzeeBonusRole}
	case w.has("bonus") && (!w.has("total") || w[0] == "bonus" && w.has(unknownWord)): // "Bonus if total is over 62"
		return heading{role: upperBonusRole}
	case w.has("bonus"), w.has("yahtzee") && !w.has("total", "score", "points"):
		return heading{role: ignoredRole}
	case w.has("grand") && !w.has(unknownWord):
		return heading{role: totalRole, strength: saysGrand}
	case w.has("total"):
		return heading{role: totalRole, strength: saysTotal}
	case w.only("score", "player", "game") && w.has("score"):
		return heading{role: pointsRole, strength: saysScore}
	case w.only("points", "player", "game") && w.has("points"):
		return heading{role: pointsRole, strength: saysPoints}
	case w.has("score", "points", "sum"):
		return heading{role: totalRole, strength: saysSum}
	default:
		return heading{}
	}
}
