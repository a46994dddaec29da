// Package openapi serves the API's description. That is swag's output, plus the few
// facts that its annotations cannot state, or only by repeating them on every route.
package openapi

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

	"dicepad/api/internal/language"
	"dicepad/api/internal/reply"
	"dicepad/api/internal/stream"
	"dicepad/api/internal/web"
	"dicepad/docs"
	"dicepad/scoring/problem"
)

// The documents are made when they are first asked for.
var (
	// Swagger returns the Swagger 2.0 document.
	Swagger = sync.OnceValues(makeSwagger)
	// OpenAPI returns the OpenAPI 3 document.
	OpenAPI = sync.OnceValues(makeOpenAPI)
)

func makeSwagger() ([]byte, error) {
	doc, err := loadSwagger()
	if err != nil {
		return nil, err
	}
	for _, points := range boxPoints(doc) {
		points.Extensions = map[string]any{"x-nullable": true}
	}
	doc.Produces = append(doc.Produces, web.ProblemMediaType)
	return json.MarshalIndent(doc, "", "  ")
}

func makeOpenAPI() ([]byte, error) {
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
	describeEvents(doc)
	typeNullables(doc)
	describeOpenRoutes(doc)
	doc.Servers = openapi3.Servers{{URL: "/"}}
	*doc.Components.SecuritySchemes["key"].Value = openapi3.SecurityScheme{ // Swagger 2.0 has no bearer scheme
		Type: "http", Scheme: "bearer", Description: "Paste a key. On the server, `dicepad key` prints one.",
	}
	return json.MarshalIndent(doc, "", "  ")
}

func loadSwagger() (*openapi2.T, error) {
	var doc openapi2.T
	if err := json.Unmarshal(docs.Swagger, &doc); err != nil {
		return nil, err
	}
	for _, path := range doc.Paths {
		if path.Get != nil && !slices.Contains(path.Get.Produces, stream.MediaType) &&
			path.Get.OperationID != "getMetrics" {
			describeRevalidation(path.Get)
		}
		for _, operation := range path.Operations() {
			describeHeaders(operation)
		}
	}
	codes := reply.Each(web.Codes(), func(code problem.Code) string { return string(code) })
	code := doc.Definitions["Problem"].Value.Properties["code"].Value
	code.Description += " Today: " + strings.Join(codes, ", ") + "."
	return &doc, nil
}

func describeRevalidation(get *openapi2.Operation) {
	get.Parameters = append(get.Parameters, &openapi2.Parameter{
		In: "header", Name: web.HeaderIfNoneMatch, Type: &openapi3.Types{"string"},
		Description: "The ETag that you have",
	})
	get.Responses.Set("304", &openapi2.Response{Description: "Not Modified"})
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
			text := openapi2.Parameter{Type: &openapi3.Types{"string"}, Description: description}
			response.Headers[name] = &openapi2.Header{Parameter: text}
		}
		if status < "300" && takes(web.HeaderKey) {
			add(web.HeaderReplayed, "true if this repeats an earlier write, and changed nothing")
		}
		if status < "400" && status != "204" && (takes(web.HeaderKey) || takes(web.HeaderIfNoneMatch)) {
			add(web.HeaderETag, "For a game, its version in quotes")
		}
		if status >= "400" || status != "204" && takes(language.HeaderAccept) {
			add(language.HeaderContent, "The language of the sentences and labels")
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

// labelProblems gives errors their own media type. Swagger 2.0 has only one list for a whole operation.
func labelProblems(doc *openapi3.T) {
	schema := openapi3.NewSchemaRef("#/components/schemas/Problem", nil)
	content := openapi3.NewContentWithSchemaRef(schema, []string{web.ProblemMediaType})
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
	for _, content := range doc.Paths.Value("/api/v1/imports").Post.RequestBody.Value.Content {
		content.Schema.Value.Format = "binary"
	}
	anyObject := openapi3.NewObjectSchema().WithAnyAdditionalProperties()
	for _, path := range []string{"/api/v1/export", "/api/v1/games/{id}/export"} {
		export := doc.Paths.Value(path).Get.Responses.Status(http.StatusOK).Value
		export.Content[echo.MIMEApplicationJSON] = openapi3.NewMediaType().WithSchema(anyObject)
	}
}

// describeEvents gives the data of a household's event its two shapes, which Swagger 2.0 cannot.
func describeEvents(doc *openapi3.T) {
	properties := doc.Components.Schemas["HouseholdEvent"].Value.Properties
	properties["data"] = openapi3.NewSchemaRef("", &openapi3.Schema{
		Description: properties["data"].Value.Description,
		OneOf: openapi3.SchemaRefs{
			openapi3.NewSchemaRef("#/components/schemas/Game", nil),
			openapi3.NewSchemaRef("", openapi3.NewObjectSchema().WithoutAdditionalProperties()),
		},
	})
}

// typeNullables gives a type to each field that is null or some object. OpenAPI 3.0 ignores nullable without one.
func typeNullables(doc *openapi3.T) {
	for _, schema := range doc.Components.Schemas {
		for _, property := range schema.Value.Properties {
			if field := property.Value; property.Ref == "" && field.Nullable && len(field.AllOf) > 0 {
				field.Type = &openapi3.Types{"object"}
			}
		}
	}
}

// describeOpenRoutes says of each route that needs no key that it may have one or none, which swag cannot.
func describeOpenRoutes(doc *openapi3.T) {
	for _, path := range doc.Paths.Map() {
		for _, operation := range path.Operations() {
			if operation.Security == nil {
				operation.Security = &openapi3.SecurityRequirements{{}, {"key": {}}}
			}
		}
	}
}
