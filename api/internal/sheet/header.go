package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"dicepad/scoring"
)

// role is what a column holds, or in a file with a row for each box, what a row does.
type role int

const (
	unknownRole    role = iota // which may be a player's name
	asideRole                  // known to be neither a player nor a score
	gameColumnRole             // such as "Game 2", in a table that is not read
	playerRole
	gameRole
	gameNameRole
	dateRole
	rulesRole
	rulesNameRole
	categoryRole
	// The roles from here on hold points.
	scoreRole // a box's points or a total, as the layout has it
	boxRole
	totalRole
	upperBonusRole
	yahtzeeBonusRole
	upperTotalRole
	lowerTotalRole
)

// heading is what a header means.
type heading struct {
	role role
	box  scoring.Box // with boxRole
	// strength decides between two columns with one role, such as Sum and Grand Total.
	strength int
	// owner is the rest of a header such as "Ann's score".
	owner string
}

// vocabulary maps the words of headers to what they stand for.
var vocabulary = func() map[string]string {
	words := map[string]string{}
	for meaning, synonyms := range map[string]string{
		"player":  "who person member participant spieler spiller spelare joueur",
		"players": "", "name": "navn namn nickname",
		"game": "match spiel spill", "round": "runde", "number": "no nr num id index", "title": "event occasion",
		"date": "datum dato datetime", "day": "when night evening played",
		"stamp": "timestamp entered created updated submitted", "rules": "ruleset variant",
		"category": "box combination combo field slot", "score": "scores",
		"points": "point pts value result punkte poeng",
		"total":  "totals tot gesamt totalt", "sum": "summe", "grand": "final overall end",
		"upper": "top sub subtotal", "lower": "bottom",
		"bonus": "bonuses", "yahtzee": "yahtzees yatzy yahtzy joker", "extra": "",
		"": "of the on at to s section half first family",
		"aside": "note notes comment comments remark remarks winner winners winning won wins loser rank place " +
			"position location where venue host year month week weekday time duration minutes average avg mean " +
			"median margin diff difference count games high highest low lowest best worst running cumulative " +
			"unnamed session season lead spread gap combined age",
	} {
		words[meaning] = meaning
		for word := range strings.FieldsSeq(synonyms) {
			words[word] = meaning
		}
	}
	return words
}()

var (
	headerWord   = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\pL+|\d+|#`)
	numberedGame = regexp.MustCompile(`(?i)^(?:game|round|match)\W*\d+$`)
	sectionWord  = regexp.MustCompile(`(?i)^(?:upper|lower)[\s_.:-]*`)
	brackets     = regexp.MustCompile(`\(.*?\)|\[.*?\]`)
	scoreWords   = regexp.MustCompile(`(?i)^(?:score|points|total)[\s_:-]+|` +
		`(?:['’]s)?[\s_-]+\(?(?:score|points|pts|total|box)\)?$`)
)

// words holds the meanings in a header. A word that is not in the vocabulary is "?".
type words []string

func (w words) has(meanings ...string) bool {
	return slices.ContainsFunc(w, func(word string) bool { return slices.Contains(meanings, word) })
}

func (w words) only(meanings ...string) bool {
	return len(w) > 0 && !slices.ContainsFunc(w, func(word string) bool { return !slices.Contains(meanings, word) })
}

func wordsOf(text string) (all words) {
	for _, token := range headerWord.FindAllString(strings.ReplaceAll(text, "#", " number "), -1) {
		if split, ok := splitWord(strings.ToLower(token)); ok {
			all = append(all, split...)
		} else {
			all = append(all, "?")
		}
	}
	return slices.DeleteFunc(all, func(word string) bool { return word == "" })
}

// splitWord also takes apart two words that were run together, as in GRANDTOTAL.
func splitWord(token string) (words, bool) {
	if meaning, ok := vocabulary[token]; ok {
		return words{meaning}, true
	}
	for cut := 4; cut <= len(token)-2; cut++ {
		first, firstKnown := vocabulary[token[:cut]]
		if second, secondKnown := vocabulary[token[cut:]]; firstKnown && secondKnown {
			return words{first, second}, true
		}
	}
	return nil, false
}

// readHeader goes by a header's words, whatever their case, order and spacing.
func readHeader(text string) heading {
	if len(text) > 200 {
		return heading{role: asideRole}
	}
	text = norm.NFKC.String(text)
	bare := strings.TrimSpace(brackets.ReplaceAllString(text, " "))
	stripped := scoreWords.ReplaceAllString(bare, "")
	if box := boxNamed(stripped); box != "" && !strings.Contains(text, "#") {
		return heading{role: boxRole, box: box}
	}
	if face, err := strconv.Atoi(bare); err == nil && face >= 1 && face <= scoring.Faces {
		return heading{role: boxRole, box: scoring.DefaultRules().Boxes[face-1].ID}
	}
	if numberedGame.MatchString(bare) {
		return heading{role: gameColumnRole}
	}
	w := wordsOf(text)
	if w.has("?", "aside") && bare != text { // what is in brackets is then only a remark
		w = wordsOf(bare)
	}
	if h := headingOfLabel(w); h.role != unknownRole {
		return h
	}
	h := headingOfPoints(w)
	if h.role == totalRole && w.has("?") {
		h.strength, h.owner = -1, stripped
	}
	return h
}

// boxShorthand is too terse for a turn, where a wrong guess would score, but is common over a narrow column.
var boxShorthand = map[string]string{
	"one": "ones", "two": "twos", "three": "threes", "four": "fours", "five": "fives", "six": "sixes",
	"3k": "3 of a kind", "4k": "4 of a kind", "3x": "3 of a kind", "4x": "4 of a kind",
	"fh": "full house", "house": "full house", "ss": "small straight", "ls": "large straight",
}

// boxNamed returns "" if text names no box of a guessable rule set.
func boxNamed(text string) scoring.Box {
	text = sectionWord.ReplaceAllString(text, "")
	backwards := headerWord.FindAllString(text, -1)
	slices.Reverse(backwards)
	for _, name := range []string{text, strings.Join(backwards, " "), boxShorthand[strings.ToLower(text)]} {
		for _, rules := range guessable {
			if box, err := rules.ParseBox(name); err == nil {
				return box
			}
		}
	}
	return ""
}

// headingOfLabel knows the columns that say whose game it was, and which.
func headingOfLabel(w words) heading {
	switch {
	case w.has("stamp"):
		return heading{role: dateRole, strength: -1}
	case w.has("date") && !w.has("total", "score", "points"):
		return heading{role: dateRole, strength: 1}
	case w.has("aside", "date"), w.only("yahtzee") && len(w) == 1:
		return heading{role: asideRole}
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
		return heading{role: categoryRole}
	default:
		return heading{}
	}
}

func headingOfPoints(w words) heading {
	switch {
	case w.has("bonus", "yahtzee") && w.has("number"):
		return heading{role: asideRole}
	case w.has("upper") && (w.has("total", "sum") || !w.has("bonus")):
		return heading{role: upperTotalRole}
	case w.has("lower") && !w.has("bonus"):
		return heading{role: lowerTotalRole}
	case w.has("bonus") && w.has("yahtzee", "lower"), w.has("extra") && w.has("yahtzee", "bonus"):
		return heading{role: yahtzeeBonusRole}
	case w.has("bonus") && !w.has("total"):
		return heading{role: upperBonusRole}
	case w.has("bonus"), w.has("yahtzee") && !w.has("total", "score", "points"):
		return heading{role: asideRole}
	case w.has("grand") && !w.has("?"):
		return heading{role: totalRole, strength: 2}
	case w.has("total"):
		return heading{role: totalRole, strength: 1}
	case w.only("score", "player", "game") && w.has("score"):
		return heading{role: scoreRole, strength: 1}
	case w.only("points", "player", "game") && w.has("points"):
		return heading{role: scoreRole}
	case w.has("score", "points", "sum"):
		return heading{role: totalRole}
	default:
		return heading{}
	}
}

// labelEnd is what may follow the word that labels a closing row, as in "Total score (2 games):".
const labelEnd = `(?: (?:scores?|points|games|wins))?\W*(?:\d{4}|\(.*\))?\W*$`

var (
	summaryLabel = regexp.MustCompile(`(?i)^(?:grand |all.time )?` +
		`(?:totals?|totalt|sums?|summe|gesamt|averages?|avg|ave|mean|median|wins)` + labelEnd)
	// Max and Min are also names, so these count only where no name can stand.
	extremeLabel = regexp.MustCompile(
		`(?i)^(?:max|min|maximum|minimum|best|worst|high|highest|low|lowest|count|games|overall)` + labelEnd)
)
