package scoring

import (
	"fmt"
	"slices"
	"strings"

	"dicepad/scoring/locale"
)

// Description says what a box needs and pays.
func (b *BoxRule) Description() locale.Message {
	if b.IsUpper() {
		return locale.Say("describe.upper", b.face)
	}
	return locale.Say("describe.lower", b.lower.describeNeed(b.rules.Dice), b.lower.describePay())
}

func (b *LowerBox) describeNeed(dice int) locale.Message {
	switch n := b.Needs; {
	case n.RunFrom != nil:
		faces := []int{1, 2, 3, 4, 5, 6}[*n.RunFrom-1:][:*n.Run]
		return locale.Say("need.faces", join(faces, " "))
	case n.Run != nil && *n.Run > 1:
		return locale.Say("need.run", numberWord(*n.Run))
	case len(n.Groups) == 0 || slices.Equal(n.Groups, []int{1}):
		return locale.Say("need.nothing")
	case len(n.Groups) > 1:
		return n.describeGroups()
	case b.Pays == AllDice && n.Groups[0] < dice:
		return locale.Say("need.at_least", numberWord(n.Groups[0]))
	default:
		return locale.Say("need.alike", numberWord(n.Groups[0]))
	}
}

func (n *Needs) describeGroups() locale.Message {
	switch sizes := n.Groups; {
	case n.SameFace:
		return locale.Say("need.groups_of_any_face", join(sizes, " + "))
	case slices.Min(sizes) == 2 && slices.Max(sizes) == 2:
		return locale.Say("need.pairs", numberWord(len(sizes)))
	case len(sizes) == 2 && slices.Min(sizes) == 2:
		return locale.Say("need.alike_and_pair", numberWord(slices.Max(sizes)))
	default:
		return locale.Say("need.groups", join(sizes, " + "))
	}
}

func (b *LowerBox) describePay() locale.Message {
	matching := 0
	for _, size := range b.Needs.Groups {
		matching += size
	}
	if b.Needs.Run != nil {
		matching = *b.Needs.Run
	}
	switch oneGroup := len(b.Needs.Groups) == 1; {
	case b.Pays == Fixed:
		return locale.Say("pay.fixed", *b.Points)
	case b.Pays == AllDice || matching == 0:
		return locale.Say("pay.all_dice")
	case matching == 1:
		return locale.Say("pay.one_die")
	case oneGroup && matching == 2:
		return locale.Say("pay.pair")
	case oneGroup:
		return locale.Say("pay.group", numberWord(matching))
	default:
		return locale.Say("pay.matching_dice", numberWord(matching))
	}
}

// numberWord takes 2 to 6.
func numberWord(number int) locale.Message {
	return []locale.Message{
		locale.Say("number.2"), locale.Say("number.3"), locale.Say("number.4"),
		locale.Say("number.5"), locale.Say("number.6"),
	}[number-2]
}

func join[T any](values []T, separator string) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = fmt.Sprint(value)
	}
	return strings.Join(texts, separator)
}

func list[T any](values []T) string { return join(values, ", ") }
