package apitest

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/gorillamux"
)

// The document is the same for every server of one build, so it is fetched once.
var contract struct {
	sync.Mutex
	doc    *openapi3.T
	router routers.Router
}

// Document returns the OpenAPI document that a server serves, made strict: an object has no fields but those it lists.
func Document(server string) (*openapi3.T, error) {
	contract.Lock()
	defer contract.Unlock()
	if contract.doc != nil {
		return contract.doc, nil
	}
	address, err := url.Parse(server + "/openapi.json")
	if err != nil {
		return nil, err
	}
	openapi3filter.RegisterBodyDecoder("text/event-stream", decodeStream)
	openapi3filter.RegisterBodyDecoder("text/csv", openapi3filter.PlainBodyDecoder)
	loader := openapi3.NewLoader()
	doc, err := loader.LoadFromURI(address)
	if err != nil {
		return nil, err
	}
	for _, schema := range doc.Components.Schemas {
		if len(schema.Value.Properties) > 0 {
			schema.Value.WithoutAdditionalProperties()
		}
	}
	if err := doc.Validate(loader.Context); err != nil {
		return nil, err
	}
	if contract.router, err = gorillamux.NewRouter(doc); err != nil {
		return nil, err
	}
	contract.doc = doc
	return doc, nil
}

func checkContract(server string, request *http.Request, reply Reply) error {
	doc, err := Document(server)
	if err != nil {
		return err
	}
	if request.Method == http.MethodHead { // it has no body to check
		return nil
	}
	route, params, err := contract.router.FindRoute(request)
	if err != nil {
		return checkUndocumented(doc, request, reply)
	}
	sent := &openapi3filter.RequestValidationInput{Request: request, Route: route, PathParams: params}
	return openapi3filter.ValidateResponse(request.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: sent,
		Status:                 reply.Status,
		Header:                 reply.Header,
		Body:                   io.NopCloser(strings.NewReader(reply.Body)),
		Options:                &openapi3filter.Options{IncludeResponseStatus: true},
	})
}

// checkUndocumented lets pages and preflights pass. Any other reply without a route must be a problem.
func checkUndocumented(doc *openapi3.T, request *http.Request, reply Reply) error {
	isPage := !strings.HasPrefix(request.URL.Path, "/api/")
	if reply.Status < http.StatusBadRequest && (isPage || request.Method == http.MethodOptions) {
		return nil
	}
	if kind := reply.Header.Get("Content-Type"); kind != "application/problem+json" {
		return fmt.Errorf("an undocumented route answered %d with %s", reply.Status, kind)
	}
	return doc.Components.Schemas["Problem"].Value.VisitJSON(reply.At("@this").Value())
}
