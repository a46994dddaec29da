package api

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"

	"github.com/labstack/echo/v4"

	"dicepad/docs"
)

// Both documents are swag's output, plus the few facts that its annotations cannot state, or only by repeating them on every route.
var (
	swaggerDocument = sync.OnceValues(func() ([]byte, error) {
		doc, err := loadSwagger()
		if err != nil {
			return nil, err
		}
		for _, points := range boxPoints(doc) {
			points.Extensions = map[string]any{"x-nullable": true}
		}
		doc.Produces = append(doc.Produces, mimeProblem)
		return json.MarshalIndent(doc, "", "  ")
	})
	openAPIDocument = sync.OnceValues(func() ([]byte, error) {
		swagger, err := loadSwagger()
		if err != nil {
			return nil, err
		}
		for _, points := range boxPoints(swagger) {
			points.Nullable = true
		}
		doc, err := openapi2conv.ToV3(swagger)
		if err != nil {
			return nil, err
		}
		labelProblems(doc)
		describeFiles(doc)
		key := doc.Components.SecuritySchemes["key"].Value // Swagger 2.0 has no bearer scheme
		*key = openapi3.SecurityScheme{Type: "http", Scheme: "bearer", Description: "By default, a request from the server's own machine needs none."}
		return json.MarshalIndent(doc, "", "  ")
	})
)

func loadSwagger() (*openapi2.T, error) {
	var doc openapi2.T
	if err := json.Unmarshal(docs.Swagger, &doc); err != nil {
		return nil, err
	}
	for _, path := range doc.Paths {
		for _, operation := range path.Operations() {
			describeHeaders(operation)
		}
	}
	code := doc.Definitions["Problem"].Value.Properties["code"].Value
	code.Description += " Today: " + strings.Join(codes(), ", ") + "."
	return &doc, nil
}

// describeHeaders adds the reply headers that follow from an operation's request headers and statuses.
func describeHeaders(operation *openapi2.Operation) {
	takes := func(header string) bool {
		return slices.ContainsFunc(operation.Parameters, func(p *openapi2.Parameter) bool { return p.Name == header })
	}
	for status, response := range operation.Responses.Map() {
		add := func(name, description string) {
			if response.Headers == nil {
				response.Headers = map[string]*openapi2.Header{}
			}
			response.Headers[name] = &openapi2.Header{Parameter: openapi2.Parameter{Type: &openapi3.Types{"string"}, Description: description}}
		}
		if status < "300" && takes(headerIdempotencyKey) {
			add(headerReplayed, "true if this repeats an earlier write, and changed nothing")
		}
		if status < "400" && status != "204" && (takes(headerIdempotencyKey) || takes(headerIfNoneMatch)) {
			add(headerETag, "The game's version, in quotes")
		}
		if status == "429" || status == "503" {
			add(echo.HeaderRetryAfter, "The seconds to wait before trying again")
		}
	}
}

// boxPoints finds the values of every map. Each map in this API is keyed by box, and any box may be null.
func boxPoints(doc *openapi2.T) []*openapi3.Schema {
	var values []*openapi3.Schema
	for _, definition := range doc.Definitions {
		for _, property := range definition.Value.Properties {
			if property.Value != nil && property.Value.AdditionalProperties.Schema != nil {
				values = append(values, property.Value.AdditionalProperties.Schema.Value)
			}
		}
	}
	return values
}

func codes() []string {
	var names []string
	for code := range statusOfCode {
		names = append(names, string(code))
	}
	slices.Sort(names)
	return names
}

// labelProblems gives errors their own media type. Swagger 2.0 has only one list for a whole operation.
func labelProblems(doc *openapi3.T) {
	content := openapi3.NewContentWithSchemaRef(openapi3.NewSchemaRef("#/components/schemas/Problem", nil), []string{mimeProblem})
	for _, path := range doc.Paths.Map() {
		for _, operation := range path.Operations() {
			for status, response := range operation.Responses.Map() {
				if status >= "400" {
					response.Value.Content = content
				}
			}
		}
	}
}

// describeFiles marks the bodies that are files, which Swagger 2.0 can do only for a form.
func describeFiles(doc *openapi3.T) {
	for _, content := range doc.Paths.Value(v1 + "/imports").Post.RequestBody.Value.Content {
		content.Schema.Value.Format = "binary"
	}
	export := doc.Paths.Value(v1 + "/export").Get.Responses.Status(http.StatusOK).Value
	export.Content[echo.MIMEApplicationJSON] = openapi3.NewMediaType().WithSchema(openapi3.NewObjectSchema().WithAnyAdditionalProperties())
}

func serveDocument(document func() ([]byte, error)) func(*call) error {
	return func(c *call) error {
		body, err := document()
		if err != nil {
			return err
		}
		return c.JSONBlob(http.StatusOK, body)
	}
}
