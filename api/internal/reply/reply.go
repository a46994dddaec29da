// Package reply holds the JSON that the API answers with, in a file for each resource.
// The tags and comments on its types become the OpenAPI document's schemas.
package reply

// orNull writes a zero value as null.
func orNull[T comparable](value T) *T {
	var zero T
	return onlyIf(value != zero, value)
}

// onlyIf writes a value as null unless it is known.
func onlyIf[T any](known bool, value T) *T {
	if !known {
		return nil
	}
	return &value
}

// Each converts a list.
func Each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// List is a page of any list but that of games.
type List[T any] struct {
	Items []T `json:"items"`
	// Pass it as cursor to get the next page. It is null on the last.
	NextCursor *string `json:"next_cursor" extensions:"x-nullable" example:"dHVybnMgNTA"`
}

// AsItIs converts an item that is a reply already.
func AsItIs[T any](item T) T { return item }
