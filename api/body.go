package api

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"dicepad/models"
	"dicepad/scoring"
)

const maxBodyBytes = 64 << 10

// bind reads the body as JSON, whatever its content type, since curl -d calls it
// a form. echo's own Bind would pass unknown fields, and let the body override the path.
func (c *call) bind(request any) error {
	body, err := c.readBody()
	if err != nil {
		return err
	}
	return decodeBody(body, request)
}

// checkNoBody keeps a request such as a DELETE with {"dry_run": true} from being carried out.
func (c *call) checkNoBody() error {
	body, err := c.readBody()
	if err != nil || len(bytes.TrimSpace(body)) == 0 {
		return err
	}
	return decodeBody(body, &struct{}{})
}

func (c *call) readBody() ([]byte, error) {
	if c.body != nil {
		return c.body, nil
	}
	if c.Request().ContentLength > maxBodyBytes {
		return nil, bodyTooLarge()
	}
	body, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, c.Request().Body, maxBodyBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, bodyTooLarge()
	} else if err != nil {
		return nil, refuse(codeMalformed, "The body did not arrive whole.")
	}
	c.body = body
	return body, nil
}

func bodyTooLarge() error {
	return refuse(models.TooLarge, "A body may be at most %d KiB.", maxBodyBytes>>10)
}

func decodeBody(body []byte, request any) error {
	body = bytes.TrimPrefix(body, []byte("\ufeff"))
	if len(bytes.TrimSpace(body)) == 0 {
		return refuse(codeMalformed, "The body is empty. Send a JSON object.")
	}
	err := json.Unmarshal(body, request, json.RejectUnknownMembers(true))
	if err == nil {
		return nil
	}
	// Decoding stops at the first fault, but a later one in the syntax matters more.
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](json.Unmarshal(body, new(jsontext.Value))); ok {
		return malformed(syntax)
	}
	if mismatch, ok := errors.AsType[*json.SemanticError](err); ok {
		return wrongField(mismatch)
	}
	return err
}

func malformed(syntax *jsontext.SyntacticError) error {
	switch {
	case errors.Is(syntax, jsontext.ErrDuplicateName):
		return refuse(codeMalformed, "The field %.40q is given twice.", syntax.JSONPointer.LastToken())
	case strings.HasSuffix(syntax.Err.Error(), "after top-level value"):
		return refuse(codeMalformed, "There is trailing text after the JSON, at byte %d.", syntax.ByteOffset)
	default:
		return refuse(codeMalformed, "The body is not JSON: %v, at byte %d.", syntax.Err, syntax.ByteOffset)
	}
}

func wrongField(mismatch *json.SemanticError) error {
	pointer := string(mismatch.JSONPointer)
	field := strings.TrimPrefix(pointer, "/")
	fault := &models.Error{Code: scoring.Invalid, Pointer: pointer}
	switch {
	case errors.Is(mismatch, json.ErrUnknownName):
		fault.Detail = fmt.Sprintf("There is no field %.60q here.", field)
	case pointer == "":
		fault.Detail = "The body must be a JSON object."
	default:
		fault.Detail = fmt.Sprintf("The field %.60q must be %s, not %s.", field, wanted(mismatch.GoType), given(mismatch))
		if jsontext.Pointer("/dice").Contains(mismatch.JSONPointer) {
			fault.Code = scoring.InvalidDice
		}
	}
	return fault
}

func wanted(goType reflect.Type) string {
	switch goType.Kind() {
	case reflect.Int:
		return "a whole number with no decimal point"
	case reflect.String:
		return "text"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list"
	default:
		return "an object"
	}
}

func given(mismatch *json.SemanticError) string {
	switch mismatch.JSONKind {
	case '"':
		return "text"
	case '[':
		return "a list"
	case '{':
		return "an object"
	case '0':
		if len(mismatch.JSONValue) == 0 {
			return "a number"
		}
		return fmt.Sprintf("%.30s", string(mismatch.JSONValue))
	default:
		return mismatch.JSONKind.String()
	}
}

// parseDice reads a list of pointers, since a null among plain numbers would arrive as 0.
func parseDice(field []*int) (dice scoring.Dice, err error) {
	if field == nil {
		return dice, models.InField("/dice", refuse(scoring.InvalidDice, "Send the five dice, such as [3, 3, 5, 3, 1]."))
	}
	values := make([]int, len(field))
	for i, value := range field {
		if value == nil {
			return dice, models.InField(fmt.Sprintf("/dice/%d", i), refuse(scoring.InvalidDice, "A die shows 1 to 6, not null."))
		}
		values[i] = *value
	}
	dice, err = scoring.NewDice(values)
	return dice, models.InField("/dice", err)
}
