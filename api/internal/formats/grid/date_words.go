package grid

import (
	"iter"
	"maps"
	"strings"
)

// The words of dates in English, German, Dutch, French, Spanish, Swedish, Danish, Norwegian and Finnish.
var (
	monthNames = [12]string{
		"january januar jänner januari janvier enero tammikuuta",
		"february februar februari février fevrier febrero helmikuuta",
		"march märz maerz mrz maart mrt mars marzo marts maaliskuuta",
		"april avril abril huhtikuuta",
		"may mai mei mayo maj toukokuuta",
		"june juni juin junio kesäkuuta",
		"july juli juillet julio heinäkuuta",
		"august augustus août aout agosto augusti elokuuta",
		"september septembre septiembre setiembre syyskuuta",
		"october oktober octobre octubre lokakuuta",
		"november novembre noviembre marraskuuta",
		"december dezember décembre decembre diciembre desember joulukuuta", //nolint:misspell // French with no accent
	}
	weekdayNames = `monday tuesday wednesday thursday friday saturday sunday
		montag dienstag mittwoch donnerstag freitag samstag sonnabend sonntag
		maandag dinsdag woensdag donderdag vrijdag zaterdag zondag
		lundi mardi mercredi jeudi vendredi samedi dimanche
		lunes martes miércoles jueves viernes sábado domingo
		måndag tisdag onsdag torsdag fredag lördag söndag mandag tirsdag lørdag søndag
		maanantaina tiistaina keskiviikkona torstaina perjantaina lauantaina sunnuntaina`
	smallWords = "st nd rd th of the den am le er de del el d e a"
)

// monthWords leads from each name of a month, and each start of one that only that month has, to its number.
var monthWords = func() map[string]int {
	words, shared := map[string]int{}, map[string]bool{}
	for i, names := range monthNames {
		for start := range startsOf(names, 3) {
			if other, taken := words[start]; taken && other != i+1 {
				shared[start] = true
			}
			words[start] = i + 1
		}
	}
	maps.DeleteFunc(words, func(start string, _ int) bool { return shared[start] })
	words["mar"] = 3 // Finnish writes its November longer
	return words
}()

// fillWords say nothing that the numbers do not.
var fillWords = func() map[string]bool {
	words := map[string]bool{}
	for start := range startsOf(weekdayNames, 2) {
		words[start] = true
	}
	for word := range strings.FieldsSeq(smallWords) {
		words[word] = true
	}
	return words
}()

// startsOf yields each word, and its abbreviations down to a length.
func startsOf(words string, shortest int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range strings.FieldsSeq(words) {
			letters := []rune(word)
			for length := shortest; length <= len(letters); length++ {
				if !yield(string(letters[:length])) {
					return
				}
			}
		}
	}
}
