// Package openapi serves the API's description. That is swag's output, plus the few
// facts that its annotations cannot state, or only by repeating them on every route.
package openapi

import (
	"encoding/json"
	"net/http"
	"regexp"
	"strings"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"
	"github.com/labstack/echo/v4"

	"dicepad/api/internal/reply"
	"dicepad/api/internal/web"
	"dicepad/docs"
	"dicepad/scoring/problem"
)

// Swagger writes the Swagger 2.0 document.
func (routes Routes) Swagger() ([]byte, error) {
	doc, err := routes.load(func(points *openapi3.Schema) { points.Extensions = map[string]any{"x-nullable": true} })
	if err != nil {
		return nil, err
	}
	doc.Produces = append(doc.Produces, web.ProblemMediaType)
	return json.MarshalIndent(doc, "", "  ")
}

// OpenAPI writes the OpenAPI 3 document.
func (routes Routes) OpenAPI() ([]byte, error) {
	swagger, err := routes.load(func(points *openapi3.Schema) { points.Nullable = true })
	if err != nil {
		return nil, err
	}
	doc, err := openapi2conv.ToV3(swagger)
	if err != nil {
		return nil, err
	}
	for _, path := range doc.Paths.Map() {
		for _, operation := range path.Operations() {
			labelProblems(operation)
			if operation.Security == nil { // a route that needs no key may have one or none
				operation.Security = &openapi3.SecurityRequirements{{}, {"key": {}}}
			}
		}
	}
	describeFiles(doc)
	describeEvents(doc)
	typeNullables(doc)
	doc.Servers = openapi3.Servers{{URL: "/"}}
	*doc.Components.SecuritySchemes["key"].Value = openapi3.SecurityScheme{ // Swagger 2.0 has no bearer scheme
		Type: "http", Scheme: "bearer", Description: "Paste a key. On the server, `dicepad key` prints one.",
	}
	return json.MarshalIndent(doc, "", "  ")
}

// listName is swag's name for a reply.List[reply.Player], which clients know as PlayerList.
var listName = regexp.MustCompile(`reply\.List-(\w+)`)

// load completes swag's output. Each map in this API is keyed by box, and any box may be null: allowNull says so.
func (routes Routes) load(allowNull func(points *openapi3.Schema)) (*openapi2.T, error) {
	var doc openapi2.T
	if err := json.Unmarshal(listName.ReplaceAll(docs.Swagger, []byte("${1}List")), &doc); err != nil {
		return nil, err
	}
	for path, item := range doc.Paths {
		for method, operation := range item.Operations() {
			routes.complete(method, path, operation)
		}
	}
	for _, definition := range doc.Definitions {
		for _, property := range definition.Value.Properties {
			if property.Value != nil && property.Value.AdditionalProperties.Schema != nil {
				allowNull(property.Value.AdditionalProperties.Schema.Value)
			}
		}
	}
	codes := reply.Each(web.Codes(), func(code problem.Code) string { return string(code) })
	code := doc.Definitions["Problem"].Value.Properties["code"].Value
	code.Description += " Today: " + strings.Join(codes, ", ") + "."
	return &doc, nil
}

// labelProblems gives errors their own media type. Swagger 2.0 has only one list for a whole operation.
func labelProblems(operation *openapi3.Operation) {
	schema := openapi3.NewSchemaRef("#/components/schemas/Problem", nil)
	for status, response := range operation.Responses.Map() {
		if status >= "400" {
			response.Value.Content = openapi3.NewContentWithSchemaRef(schema, []string{web.ProblemMediaType})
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
			// Naming me would keep a generated TypeScript client from reading a game's fields without a cast.
			openapi3.NewSchemaRef("", openapi3.NewObjectSchema().WithMaxProperties(1)),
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
