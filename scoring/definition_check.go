package scoring

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"dicepad/scoring/problem"
)

const (
	maxColumns    = 6
	maxMultiplier = 10
	maxLowerBoxes = 18
	maxPoints     = 1000
	// maxThreshold is what six dice can make of the upper boxes.
	maxThreshold = 126
)

var boxID = regexp.MustCompile(`^[a-z][a-z0-9_]{0,29}$`)

// check returns the first reason why a complete definition cannot be played, or nil.
func (d Definition) check() *problem.Error {
	if len(d.Lower) > maxLowerBoxes {
		return problem.Invalid.New("definition.too_many_boxes", maxLowerBoxes, len(d.Lower)).At("/lower")
	}
	if d.Order != AnyBox && d.Order != TopDown {
		return problem.Invalid.New("definition.order", d.Order).At("/order")
	}
	return cmp.Or(
		checkRange("/dice", d.Dice, fewestDice, mostDice),
		d.checkColumns(),
		checkRange("/upper_threshold", d.UpperThreshold, 0, maxThreshold),
		checkRange("/upper_bonus", d.UpperBonus, 0, maxPoints),
		checkRange("/yahtzee_bonus", d.YahtzeeBonus, 0, maxPoints),
		d.checkBoxes(),
		d.checkReadings(),
		d.checkJokers(),
	)
}

// checkRange lets a number that is not given pass.
func checkRange(field string, number *int, least, most int) *problem.Error {
	if number == nil || least <= *number && *number <= most {
		return nil
	}
	return problem.Invalid.New("definition.range", strings.TrimPrefix(field, "/"), least, most, *number).At(field)
}

func (d Definition) checkColumns() *problem.Error {
	if count := len(d.Columns); count < 1 || count > maxColumns {
		return problem.Invalid.New("definition.columns", maxColumns, count).At("/columns")
	}
	for i, multiplier := range d.Columns {
		if refusal := checkRange(fmt.Sprint("/columns/", i), &multiplier, 1, maxMultiplier); refusal != nil {
			return refusal
		}
	}
	return nil
}

func (d Definition) checkBoxes() *problem.Error {
	for i, box := range d.Lower {
		field := fmt.Sprint("/lower/", i)
		if refusal := box.check(field, *d.Dice); refusal != nil {
			return refusal
		}
		if first := d.yahtzeeBox(); i != first && box.Needs.allAlike(*d.Dice) {
			refusal := problem.Invalid.New("definition.two_yahtzee_boxes", d.Lower[first].Label, box.Label)
			return refusal.At(field + "/needs")
		}
	}
	return nil
}

func (b LowerBox) check(field string, dice int) *problem.Error {
	switch {
	case !boxID.MatchString(string(b.ID)):
		return problem.Invalid.New("definition.box_id", b.ID).At(field + "/id")
	case strings.TrimSpace(b.Label) == "":
		return problem.Invalid.New("definition.no_label", b.ID).At(field + "/label")
	case b.Pays == "":
		return problem.Invalid.New("definition.no_pays", b.Label).At(field + "/pays")
	case b.Pays != Fixed && b.Pays != AllDice && b.Pays != MatchingDice:
		return problem.Invalid.New("definition.pays", b.Pays).At(field + "/pays")
	case b.Pays == Fixed && b.Points == nil:
		return problem.Invalid.New("definition.no_points", b.Label).At(field + "/points")
	case b.Pays != Fixed && b.Points != nil:
		return problem.Invalid.New("definition.stray_points", b.Label).At(field + "/points")
	}
	return cmp.Or(
		checkRange(field+"/points", b.Points, 1, maxPoints),
		checkRange(field+"/joker_points", b.JokerPoints, 0, maxPoints),
		b.checkNeeds(field, dice),
	)
}

func (b LowerBox) checkNeeds(field string, dice int) *problem.Error {
	n, field := b.Needs, field+"/needs"
	switch {
	case n.Run != nil && len(n.Groups) > 0:
		return problem.Invalid.New("definition.groups_and_run", b.Label).At(field)
	case n.Run == nil && n.RunFrom != nil:
		return problem.Invalid.New("definition.no_run", b.Label).At(field + "/run_from")
	case n.Run != nil && *n.Run > dice:
		return problem.Invalid.New("definition.too_few_dice", b.Label, dice).At(field + "/run")
	case n.Run != nil:
		return cmp.Or(
			checkRange(field+"/run", n.Run, 1, dice),
			checkRange(field+"/run_from", n.RunFrom, 1, Faces+1-*n.Run),
		)
	}
	spare := dice
	for i, size := range n.Groups {
		if size > spare {
			return problem.Invalid.New("definition.too_few_dice", b.Label, dice).At(field + "/groups")
		}
		if refusal := checkRange(fmt.Sprint(field, "/groups/", i), &size, 1, dice); refusal != nil {
			return refusal
		}
		spare -= size
	}
	return nil
}

// checkReadings keeps a turn from ever naming two boxes at once.
func (d Definition) checkReadings() *problem.Error {
	readers := map[string]int{} // from a spelling to a place in the column
	for face, label := range upperLabels {
		readers[spelling(label)] = face
	}
	labels := slices.Clone(upperLabels)
	for i, box := range d.Lower {
		labels = append(labels, box.Label)
		for _, name := range []struct{ field, text string }{{"id", string(box.ID)}, {"label", box.Label}} {
			if other, taken := readers[spelling(name.text)]; taken && other != Faces+i {
				field := fmt.Sprintf("/lower/%d/%s", i, name.field)
				return problem.Invalid.New("definition.reads_alike", name.text, labels[other]).At(field)
			}
			readers[spelling(name.text)] = Faces + i
		}
	}
	return nil
}

func (d Definition) checkJokers() *problem.Error {
	if len(d.Jokers) == 0 {
		return problem.Invalid.New("definition.no_jokers", list(allJokers)).At("/jokers")
	}
	for i, joker := range d.Jokers {
		field := fmt.Sprint("/jokers/", i)
		if !slices.Contains(allJokers, joker) {
			return problem.Invalid.New("definition.joker", joker, list(allJokers)).At(field)
		}
		if slices.Contains(d.Jokers[:i], joker) {
			return problem.Invalid.New("definition.joker_twice", joker).At(field)
		}
	}
	if d.hasJokers() {
		return d.whyNoJokers()
	}
	if *d.YahtzeeBonus != 0 {
		return problem.Invalid.New("definition.bonus_needs_joker").At("/yahtzee_bonus")
	}
	return nil
}

// whyNoJokers returns nil if a setting other than none could apply.
func (d Definition) whyNoJokers() *problem.Error {
	switch {
	case *d.Dice != fewestDice:
		return problem.Invalid.New("definition.jokers_need_five_dice").At("/jokers")
	case d.Order == TopDown:
		return problem.Invalid.New("definition.jokers_need_any_order").At("/jokers")
	case d.yahtzeeBox() < 0:
		return problem.Invalid.New("definition.jokers_need_a_box").At("/jokers")
	default:
		return nil
	}
}
