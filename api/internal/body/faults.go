package body

import (
	"errors"
	"reflect"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"dicepad/api/internal/problem"
	"dicepad/models/domain"
	"dicepad/scoring"
)

func malformed(syntax *jsontext.SyntacticError) error {
	switch {
	case errors.Is(syntax, jsontext.ErrDuplicateName):
		return domain.Refuse(problem.Malformed, say("body.field_twice", syntax.JSONPointer.LastToken()))
	case strings.HasSuffix(syntax.Err.Error(), "after top-level value"):
		return domain.Refuse(problem.Malformed, say("body.trailing_text", syntax.ByteOffset))
	default:
		return domain.Refuse(problem.Malformed, say("body.not_json", syntax.Err.Error(), syntax.ByteOffset))
	}
}

func wrongField(mismatch *json.SemanticError) error {
	pointer := string(mismatch.JSONPointer)
	field := strings.TrimPrefix(pointer, "/")
	if errors.Is(mismatch, json.ErrUnknownName) {
		return domain.InField(pointer, domain.Invalid(say("body.unknown_field", field)))
	}
	if pointer == "" {
		return domain.Invalid(say("body.not_an_object"))
	}
	message := say("body.wrong_type", field, wanted(mismatch.GoType), given(mismatch))
	return domain.InField(pointer, domain.Refuse(codeOfField(pointer, mismatch.GoType), message))
}

// codeOfField gives a turn's dice and points codes of their own. A rule set's dice are a number, not a list.
func codeOfField(pointer string, goType reflect.Type) scoring.Code {
	switch field := inATurn.ReplaceAllString(pointer, ""); {
	case field == "/dice" && goType.Kind() == reflect.Slice, strings.HasPrefix(field, "/dice/"):
		return scoring.InvalidDice
	case field == "/points":
		return scoring.InvalidPoints
	default:
		return scoring.Invalid
	}
}

var inATurn = regexp.MustCompile(`^/turns/\d+`)

func wanted(goType reflect.Type) scoring.Message {
	switch goType.Kind() {
	case reflect.Int:
		return say("kind.whole_number")
	case reflect.String:
		return say("kind.text")
	case reflect.Bool:
		return say("kind.boolean")
	case reflect.Slice:
		return say("kind.list")
	default:
		return say("kind.object")
	}
}

func given(mismatch *json.SemanticError) scoring.Message {
	switch kind := mismatch.JSONKind; {
	case kind == '"':
		return say("kind.text")
	case kind == '[':
		return say("kind.list")
	case kind == '{':
		return say("kind.object")
	case kind != '0':
		return say("kind.literal", kind.String())
	case len(mismatch.JSONValue) == 0:
		return say("kind.number")
	default:
		return say("kind.literal", string(mismatch.JSONValue))
	}
}
