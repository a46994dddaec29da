// Package docs holds the API description that swag generates, beside the manual.
package docs

import _ "embed" // for the directive below

// Swagger is swag's output, in Swagger 2.0. "go generate" renews it.
//
//go:embed swagger.json
var Swagger []byte
