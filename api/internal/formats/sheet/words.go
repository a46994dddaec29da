package sheet

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// The words of headers, in English, German, Dutch, French, Spanish, Swedish, Danish, Norwegian and Finnish.

// vocabulary maps a word, without its accents, to what it stands for.
var vocabulary = meanings(map[string]string{
	"player":  "who person member participant spieler speler joueur jugador spelare spiller pelaaja",
	"players": "spelers joueurs jugadores spillere pelaajat",
	"name":    "nickname naam nom nombre namn navn nimi",
	"game":    "match spiel partie spel jeu partida juego spil spill peli",
	"round":   "runde ronde manche tour ronda omgång runda kierros",
	"number":  "no nr num id index seq nummer numéro",
	"title":   "event occasion",
	"date":    "datetime datum fecha dato päiväys päivämäärä pvm",
	"day":     "when night evening played",
	"stamp":   "timestamp entered created updated submitted",
	"rules":   "ruleset variant",
	"note":    "notes comment comments remark remarks notiz notizen bemerkung opmerking notas kommentar",
	"winner":  "winners winning gewinner sieger winnaar gagnant vainqueur ganador vinnare vinder vinner voittaja",
	"loser":   "losers losing opponent runner verlierer verliezer perdant perdedor förlorare taber taper häviäjä",

	"category": "box combination combo field slot kategorie catégorie categoría kategori",
	"score":    "scores scoring",
	"points":   "point pts value result punkte punktzahl punten puntuación puntos poäng resultat poeng pisteet",
	"total":    "totals tot gesamt totaal totalt yhteensä",
	"sum":      "summe somme suma summa",
	"grand":    "final overall end gran général samlet",
	"upper":    "top oben obere bovenste supérieur superior övre øvre yläpisteet",
	"lower":    "bottom unten untere onderste inférieur inferior nedre alapisteet",
	"subtotal": "sub subtotaal zwischensumme delsumma alisumma välisumma",
	"bonus":    "bonuses prime bonificación",
	"yahtzee":  "yahtzees yatzy yahtzy joker kniffel",
	"extra":    "",

	"": "of the on at to s section half first family eerste tweede",
	// These are about a game and are no score, but people are called so too.
	"aside": "won wins rank place position location where venue host month week high low best lead season",
	// Nobody is called any of these.
	"figure": "year weekday time duration minutes average avg mean median margin diff difference count games " +
		"highest lowest worst running cumulative unnamed session spread gap combined age",
}, " ")

// phrases are headers whose words, one by one, would say something else or nothing.
var phrases = meanings(map[string]string{
	"grand total":   "gesamtsumme,endsumme,ergebnis,eindtotaal,totalsumma,slutsumma,i alt,yhteispisteet",
	"upper total":   "over streken",
	"lower total":   "under streken,petit total",
	"yahtzee bonus": "zusatzpunkte,extrapunkte",
}, ",")

// boxWords maps the name of a box to one that a rule set knows. The short English ones are too terse
// for a turn, where a wrong guess would score, but are common over a narrow column.
var boxWords = meanings(map[string]string{
	"ones":        "one,1,einser,einer,1er,1en,enen,as,unos,ettor,1:or,enere,1'ere,ykköset",
	"twos":        "two,2,zweier,2er,2en,tweeën,deux,doses,dos,tvåor,2:or,toere,2'ere,kakkoset",
	"threes":      "three,3,dreier,3er,3en,drieën,trois,treses,treor,3:or,treere,trere,3'ere,kolmoset",
	"fours":       "four,4,vierer,4er,4en,vieren,quatre,cuatros,fyror,4:or,firere,4'ere,neloset",
	"fives":       "five,5,fünfer,5er,5en,vijven,cinq,cincos,femmor,5:or,femmere,5'ere,viitoset",
	"sixes":       "six,6,sechser,6er,6en,zessen,seises,sexor,6:or,seksere,6'ere,kuutoset",
	"one_pair":    "paar,ein paar,een paar,paire,pareja,par,ett par,et par,1 par,pari,1 pari",
	"three_pairs": "drei paare,drie paar,trois paires,tres parejas,tre par,3 par,3 paria,kolme paria",
	"two_pairs": "zwei paare,twee paar,deux paires,double paire,dos parejas,doble pareja,två par,to par,2 par," +
		"2 paria,kaksi paria",
	"three_of_a_kind": "3k,3x,dreierpasch,drie dezelfde,brelan,3 du même type,trío,3 del mismo tipo,tretal,triss," +
		"3 lika,tre ens,3 ens,tre like,3 like,tress,kolme samaa,kolmoisluku,kolmiluku",
	"four_of_a_kind": "4k,4x,viererpasch,vier dezelfde,carré,4 du même type,póker,4 del mismo tipo,fyrtal,4 lika," +
		"fire ens,4 ens,fire like,4 like,firling,neljä samaa,neloisluku,neliluku",
	// With five dice, a rule set takes this for its 50-point box.
	"five_of_a_kind": "fünferpasch,vijf dezelfde,5 identiques,5 del mismo tipo,femtal,5 ens,fem ens,fem like," +
		"5 like,viisi samaa,viisiluku",
	"small_straight": "ss,kleine straße,kleine straat,petite suite,escalera pequeña,escalera baja,secuencia corta," +
		"liten stege,liten straight,lille straight,lille,lav,pieni suora",
	"large_straight": "ls,große straße,grote straat,grande suite,escalera grande,escalera alta,secuencia completa," +
		"stor stege,stor straight,stor,høj,suuri suora,iso suora",
	"full_straight": "full stege,hel stege,royal straight,royal,cameron,täyssuora",
	"full_house":    "fh,house,3+2 dezelfde,full,main pleine,kåk,fuldt hus,hus,hytte,täyskäsi,mökki",
	"castle":        "villa,2x3 ens,superkäsi,talo",
	"tower":         "torn,poeten,tårn,torni",
	"chance":        "kans,vrije keus,suerte,azar,chans,chancen,sjanse,sattuma",
	"yahtzee":       "y,kniffel,topscore,yams,generala",
	"maxi_yatzy":    "",
}, ",")

// meanings turns lists of synonyms round, so that each leads to its meaning.
func meanings(synonyms map[string]string, separator string) map[string]string {
	meaningOf := map[string]string{}
	for meaning, list := range synonyms {
		for word := range strings.SplitSeq(meaning+separator+list, separator) {
			meaningOf[fold(word)] = meaning
		}
	}
	delete(meaningOf, "")
	return meaningOf
}

// fold keeps only letters and digits, in lower case and without accents.
func fold(text string) string {
	return strings.ReplaceAll(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(text)), "ß", "ss")
}

// words holds the meanings in a header.
type words []string

// unknownWord stands for one that is not in the vocabulary.
const unknownWord = "?"

func (w words) has(meanings ...string) bool {
	return slices.ContainsFunc(w, func(word string) bool { return slices.Contains(meanings, word) })
}

func (w words) only(meanings ...string) bool {
	return len(w) > 0 && !slices.ContainsFunc(w, func(word string) bool { return !slices.Contains(meanings, word) })
}

var headerWord = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\pL+|\d+`)

func wordsOf(text string) (all words) {
	if phrase, ok := phrases[fold(text)]; ok {
		text = phrase
	}
	for _, token := range headerWord.FindAllString(strings.ReplaceAll(text, "#", " number "), -1) {
		all = append(all, splitWord(fold(token))...)
	}
	return slices.DeleteFunc(all, func(word string) bool { return word == "" })
}

// splitWord also takes apart two words that were run together, as in GRANDTOTAL.
func splitWord(token string) words {
	if meaning, ok := vocabulary[token]; ok {
		return words{meaning}
	}
	for cut := 4; cut <= len(token)-2; cut++ {
		first, firstKnown := vocabulary[token[:cut]]
		if second, secondKnown := vocabulary[token[cut:]]; firstKnown && secondKnown {
			return words{first, second}
		}
	}
	return words{unknownWord}
}
