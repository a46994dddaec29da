package scoring

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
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
func (d Definition) check() *Refusal {
	if len(d.Lower) > maxLowerBoxes {
		return faultAt("/lower", say("definition.too_many_boxes", maxLowerBoxes, len(d.Lower)))
	}
	if d.Order != AnyBox && d.Order != TopDown {
		return faultAt("/order", say("definition.order", d.Order))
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

func faultAt(field string, message Message) *Refusal { return refuse(Invalid, message).in(field) }

// checkRange lets a number that is not given pass.
func checkRange(field string, number *int, least, most int) *Refusal {
	if number == nil || least <= *number && *number <= most {
		return nil
	}
	return faultAt(field, say("definition.range", strings.TrimPrefix(field, "/"), least, most, *number))
}

func (d Definition) checkColumns() *Refusal {
	if count := len(d.Columns); count < 1 || count > maxColumns {
		return faultAt("/columns", say("definition.columns", maxColumns, count))
	}
	for i, multiplier := range d.Columns {
		if refusal := checkRange(fmt.Sprint("/columns/", i), &multiplier, 1, maxMultiplier); refusal != nil {
			return refusal
		}
	}
	return nil
}

func (d Definition) checkBoxes() *Refusal {
	for i, box := range d.Lower {
		field := fmt.Sprint("/lower/", i)
		refusal := cmp.Or(box.checkNames(field), box.checkPay(field), box.checkNeeds(field, *d.Dice))
		if refusal != nil {
			return refusal
		}
		if first := d.yahtzeeBox(); i != first && box.Needs.allAlike(*d.Dice) {
			return faultAt(field+"/needs", say("definition.two_yahtzee_boxes", d.Lower[first].Label, box.Label))
		}
	}
	return nil
}

func (b LowerBox) checkNames(field string) *Refusal {
	switch {
	case !boxID.MatchString(string(b.ID)):
		return faultAt(field+"/id", say("definition.box_id", b.ID))
	case strings.TrimSpace(b.Label) == "":
		return faultAt(field+"/label", say("definition.no_label", b.ID))
	default:
		return nil
	}
}

func (b LowerBox) checkPay(field string) *Refusal {
	switch {
	case b.Pays == "":
		return faultAt(field+"/pays", say("definition.no_pays", b.Label))
	case b.Pays != Fixed && b.Pays != AllDice && b.Pays != MatchingDice:
		return faultAt(field+"/pays", say("definition.pays", b.Pays))
	case b.Pays == Fixed && b.Points == nil:
		return faultAt(field+"/points", say("definition.no_points", b.Label))
	case b.Pays != Fixed && b.Points != nil:
		return faultAt(field+"/points", say("definition.stray_points", b.Label))
	}
	return cmp.Or(
		checkRange(field+"/points", b.Points, 1, maxPoints),
		checkRange(field+"/joker_points", b.JokerPoints, 0, maxPoints),
	)
}

func (b LowerBox) checkNeeds(field string, dice int) *Refusal {
	n, field := b.Needs, field+"/needs"
	switch {
	case n.Run != nil && len(n.Groups) > 0:
		return faultAt(field, say("definition.groups_and_run", b.Label))
	case n.Run == nil && n.RunFrom != nil:
		return faultAt(field+"/run_from", say("definition.no_run", b.Label))
	case n.Run != nil && *n.Run > dice:
		return faultAt(field+"/run", say("definition.too_few_dice", b.Label, dice))
	case n.Run != nil:
		return cmp.Or(
			checkRange(field+"/run", n.Run, 1, dice),
			checkRange(field+"/run_from", n.RunFrom, 1, Faces+1-*n.Run),
		)
	}
	spare := dice
	for i, size := range n.Groups {
		if size > spare {
			return faultAt(field+"/groups", say("definition.too_few_dice", b.Label, dice))
		}
		if refusal := checkRange(fmt.Sprint(field, "/groups/", i), &size, 1, dice); refusal != nil {
			return refusal
		}
		spare -= size
	}
	return nil
}

// checkReadings keeps a turn from ever naming two boxes at once.
func (d Definition) checkReadings() *Refusal {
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
				return faultAt(field, say("definition.reads_alike", name.text, labels[other]))
			}
			readers[spelling(name.text)] = Faces + i
		}
	}
	return nil
}

func (d Definition) checkJokers() *Refusal {
	if len(d.Jokers) == 0 {
		return faultAt("/jokers", say("definition.no_jokers", list(allJokers)))
	}
	for i, joker := range d.Jokers {
		field := fmt.Sprint("/jokers/", i)
		if !slices.Contains(allJokers, joker) {
			return faultAt(field, say("definition.joker", joker, list(allJokers)))
		}
		if slices.Contains(d.Jokers[:i], joker) {
			return faultAt(field, say("definition.joker_twice", joker))
		}
	}
	if d.hasJokers() {
		return d.whyNoJokers()
	}
	if *d.YahtzeeBonus != 0 {
		return faultAt("/yahtzee_bonus", say("definition.bonus_needs_joker"))
	}
	return nil
}

// whyNoJokers returns nil if a setting other than none could apply.
func (d Definition) whyNoJokers() *Refusal {
	switch {
	case *d.Dice != fewestDice:
		return faultAt("/jokers", say("definition.jokers_need_five_dice"))
	case d.Order == TopDown:
		return faultAt("/jokers", say("definition.jokers_need_any_order"))
	case d.yahtzeeBox() < 0:
		return faultAt("/jokers", say("definition.jokers_need_a_box"))
	default:
		return nil
	}
}
